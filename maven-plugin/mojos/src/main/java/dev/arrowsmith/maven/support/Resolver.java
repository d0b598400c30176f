package dev.arrowsmith.maven.support;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyFilter;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.resolution.DependencyResult;

/** Finds the jars of a graph of dependencies other than the project's own. */
public record Resolver(RepositorySystem repositories, MavenSession session, MavenProject project) {
  private static final DependencyFilter AT_RUN_TIME =
      (node, parents) ->
          node.getDependency() == null
              || !Set.of("provided", "test", "system").contains(node.getDependency().getScope());

  /** Those of {@code artifacts} that belong on a class path. */
  public static List<Artifact> onClassPath(Stream<Artifact> artifacts) {
    return artifacts
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
        .toList();
  }

  /** The jars that {@code dependencies} need at run time, under the versions in {@code managed}. */
  public List<Artifact> resolve(List<Dependency> dependencies, List<Dependency> managed)
      throws MojoExecutionException {
    CollectRequest graph =
        new CollectRequest(dependencies, managed, project.getRemoteProjectRepositories());
    try {
      DependencyResult resolved =
          repositories.resolveDependencies(
              session.getRepositorySession(), new DependencyRequest(graph, AT_RUN_TIME));
      // Not by their handlers, which say no for a dependency that was given by its coordinates.
      return resolved.getArtifactResults().stream()
          .map(ArtifactResult::getArtifact)
          .filter(artifact -> artifact.getExtension().equals("jar"))
          .map(RepositoryUtils::toArtifact)
          .toList();
    } catch (DependencyResolutionException failure) {
      throw new MojoExecutionException("Cannot resolve " + dependencies, failure);
    }
  }
}
