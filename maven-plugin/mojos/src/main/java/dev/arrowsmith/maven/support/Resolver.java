package dev.arrowsmith.maven.support;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyFilter;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Finds the jars of a graph of dependencies other than the project's own. */
public final class Resolver {
  private static final DependencyFilter AT_RUN_TIME =
      (node, parents) ->
          node.getDependency() == null
              || !Set.of("provided", "test", "system").contains(node.getDependency().getScope());

  private final RepositorySystem repositories;
  private final MavenSession session;
  private final MavenProject project;

  public Resolver(RepositorySystem repositories, MavenSession session, MavenProject project) {
    this.repositories = repositories;
    this.session = session;
    this.project = project;
  }

  /** The jars of {@code dependencies} and of what they need at run time. */
  public List<Path> resolve(List<Dependency> dependencies) throws MojoExecutionException {
    return resolve(dependencies, List.of()).stream()
        .map(artifact -> artifact.getFile().toPath())
        .toList();
  }

  /** The same as artifacts, with {@code managed} as the dependency management. */
  public List<Artifact> resolve(List<Dependency> dependencies, List<Dependency> managed)
      throws MojoExecutionException {
    CollectRequest graph =
        new CollectRequest(dependencies, managed, project.getRemoteProjectRepositories());
    try {
      return repositories
          .resolveDependencies(
              session.getRepositorySession(), new DependencyRequest(graph, AT_RUN_TIME))
          .getArtifactResults()
          .stream()
          .map(ArtifactResult::getArtifact)
          .toList();
    } catch (DependencyResolutionException failure) {
      throw new MojoExecutionException("Cannot resolve " + dependencies, failure);
    }
  }
}
