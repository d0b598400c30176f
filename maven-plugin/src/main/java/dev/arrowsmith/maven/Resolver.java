package dev.arrowsmith.maven;

import java.nio.file.Path;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Finds the jars of artifacts that are not among the project's dependencies. */
public final class Resolver {
  private final RepositorySystem repositories;
  private final MavenSession session;
  private final MavenProject project;

  Resolver(RepositorySystem repositories, MavenSession session, MavenProject project) {
    this.repositories = repositories;
    this.session = session;
    this.project = project;
  }

  /** The jars of {@code dependencies} and of what they need at run time. */
  public List<Path> resolve(List<Dependency> dependencies) throws MojoExecutionException {
    CollectRequest graph =
        new CollectRequest(dependencies, List.of(), project.getRemoteProjectRepositories());
    try {
      return repositories
          .resolveDependencies(session.getRepositorySession(), new DependencyRequest(graph, null))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    } catch (DependencyResolutionException failure) {
      throw new MojoExecutionException("Cannot resolve " + dependencies, failure);
    }
  }
}
