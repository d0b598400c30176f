package dev.arrowsmith.maven;

import dev.arrowsmith.maven.generate.CompilerSettings;
import dev.arrowsmith.maven.support.BuildFailure;
import dev.arrowsmith.maven.support.Resolver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/** What every goal shares: skipping, and telling a user's mistake from a broken machine. */
abstract class ArrowsmithMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Inject private ToolchainManager toolchains;

  @Inject private RepositorySystem repositories;

  /** Skips every Arrowsmith goal. */
  @Parameter(property = "arrowsmith.skip", defaultValue = "false")
  private boolean skip;

  abstract void run() throws IOException, MojoExecutionException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || project.getPackaging().equals("pom")) {
      getLog().info(skip ? "Skipped" : "Skipped: a pom project has no functions");
      return;
    }
    try {
      run();
    } catch (BuildFailure mistake) {
      throw new MojoFailureException(mistake.getMessage(), mistake);
    } catch (IOException | UncheckedIOException failure) {
      throw new MojoExecutionException(failure.toString(), failure);
    }
  }

  /** The dependencies that belong on a class path, of the scopes that the goal asked for. */
  final List<Artifact> dependencies() {
    return Resolver.onClassPath(project.getArtifacts().stream());
  }

  final Resolver resolver() {
    return new Resolver(repositories, session, project);
  }

  final CompilerSettings compiler() {
    return new CompilerSettings(project, session.getUserProperties());
  }

  /** The {@code java} program of the JDK that compiles the project, if that is not Maven's. */
  final Optional<String> projectJava() {
    return compiler().java(toolchains, session);
  }

  final Path buildDirectory() {
    return Path.of(project.getBuild().getDirectory());
  }

  final Path classes() {
    return Path.of(project.getBuild().getOutputDirectory());
  }
}
