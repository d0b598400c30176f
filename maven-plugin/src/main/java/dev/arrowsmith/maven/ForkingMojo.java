package dev.arrowsmith.maven;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.jspecify.annotations.Nullable;

/** A goal that loads the project's Spark, which it does in a JVM of its own. */
abstract class ForkingMojo extends ArrowsmithMojo {
  @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
  private PluginDescriptor plugin;

  /**
   * The {@code java} program that runs Spark. By default, that of the JDK which compiles the
   * project.
   */
  @Parameter(property = "arrowsmith.jvm")
  private @Nullable String jvm;

  /**
   * More arguments for that JVM, such as {@code -Xmx4g} or {@code -Dspark.sql.ansi.enabled=false}.
   */
  @Parameter(property = "arrowsmith.jvmArguments")
  private @Nullable String jvmArguments;

  /** Runs {@code tool} on the project's classes and all its dependencies. */
  final void fork(String tool, Properties request) throws IOException {
    List<Path> classPath = new ArrayList<>(List.of(classes()));
    classPath.addAll(files(dependencies()));
    fork(tool, request, classPath);
  }

  final void fork(String tool, Properties request, List<Path> classPath) throws IOException {
    requireSparkAndRuntime();
    List<Path> withTools = new ArrayList<>(classPath);
    withTools.add(
        requireNonNull(plugin.getArtifactMap().get("dev.arrowsmith:arrowsmith-tools"))
            .getFile()
            .toPath());
    new Fork(
            Optional.ofNullable(jvm)
                .or(this::projectJava)
                .orElse(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            splitJvmArguments(),
            withTools,
            Path.of(session.getExecutionRootDirectory()),
            buildDirectory().resolve("arrowsmith").resolve(tool))
        .run(tool, request);
  }

  /** Lets a goal named on the command line pass over the other modules of a build. */
  final boolean skipsForLackOfFunctions() {
    if (Files.exists(classes().resolve("META-INF/arrowsmith/marker"))
        || dependency("arrowsmith-runtime").isPresent()) {
      return false;
    }
    getLog().info("Skipped: this module does not depend on arrowsmith-runtime");
    return true;
  }

  private void requireSparkAndRuntime() {
    if (dependency("spark-sql_2.13").isEmpty()) {
      throw new BuildFailure(
          "This goal runs the project's Spark, and the project has none. Add the dependency"
              + " org.apache.spark:spark-sql_2.13 with scope provided.");
    }
    String runtime = dependency("arrowsmith-runtime").map(Artifact::getBaseVersion).orElse("none");
    if (!runtime.equals(plugin.getVersion())) {
      throw new BuildFailure(
          "The plugin has version %s and the project's arrowsmith-runtime has %s. Give both one version."
              .formatted(plugin.getVersion(), runtime));
    }
  }

  private Optional<Artifact> dependency(String artifactId) {
    return dependencies().stream().filter(a -> a.getArtifactId().equals(artifactId)).findFirst();
  }

  private List<String> splitJvmArguments() {
    try {
      return List.of(CommandLineUtils.translateCommandline(jvmArguments));
    } catch (Exception unbalanced) {
      throw new BuildFailure("jvmArguments has an unclosed quote: " + jvmArguments);
    }
  }
}
