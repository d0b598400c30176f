package dev.arrowsmith.maven;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.maven.bundle.Contents;
import dev.arrowsmith.maven.bundle.Relocations;
import dev.arrowsmith.maven.bundle.Shading;
import dev.arrowsmith.maven.support.BuildFailure;
import dev.arrowsmith.maven.support.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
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

  /** Runs {@code tool} with the classes that the project's functions will find once deployed. */
  final void fork(String tool, Map<String, ?> request) throws IOException, MojoExecutionException {
    Contents contents = Contents.of(dependencies(), resolver());
    List<Path> bundle = contents.parts(classes());
    List<String> relocations = Relocations.ofBundleGoal(project);
    // Unless classes move, merging changes nothing that a class loader sees.
    if (!relocations.isEmpty()) {
      Path merged =
          Folders.emptied(buildDirectory().resolve("arrowsmith/relocated")).resolve("bundle.jar");
      Shading.merge(bundle, Relocations.parse(relocations, List.of()), merged);
      bundle = List.of(merged);
    }
    fork(tool, request, contents.classPath(bundle));
  }

  final void fork(String tool, Map<String, ?> request, List<Path> classPath) throws IOException {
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

  final Optional<Artifact> dependency(String artifactId) {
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
