package dev.arrowsmith.maven.bundle;

import dev.arrowsmith.maven.support.Folders;
import dev.arrowsmith.maven.support.Resolver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.ArtifactTypeRegistry;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;

/**
 * Divides a project's dependencies into what a Spark installation has and what the bundle brings.
 *
 * <p>Each side is resolved without the other. In the project's own graph they share one version of
 * each library, and only the path that won says why it is there.
 *
 * @param spark Spark's jars, at the versions that Spark names
 * @param bundled what the project needs at run time, but for Spark and what comes only with it
 * @param others the remaining dependencies, such as provided ones
 */
public record Contents(List<Path> spark, List<Path> bundled, List<Path> others) {
  private static final String SPARK = "org.apache.spark";
  private static final List<Exclusion> LEFT_OUT =
      List.of(
          exclusion(SPARK, "*"),
          exclusion("org.apache.arrow", "*"),
          exclusion("org.scala-lang", "*"),
          exclusion("io.netty", "*"),
          exclusion("dev.arrowsmith", "arrowsmith-processor"));
  private static final Pattern IN_SPARK =
      Pattern.compile("arrow-(vector|format|compression|memory.*)");

  /** Divides {@code dependencies}, which Maven has resolved for the resolver's project. */
  public static Contents of(List<Artifact> dependencies, Resolver resolver)
      throws MojoExecutionException {
    MavenProject project = resolver.project();
    ArtifactTypeRegistry types =
        resolver.session().getRepositorySession().getArtifactTypeRegistry();
    List<Dependency> sparkRoots =
        dependencies.stream()
            .filter(artifact -> artifact.getGroupId().equals(SPARK) && !cameWithSpark(artifact))
            .map(artifact -> new Dependency(RepositoryUtils.toArtifact(artifact), "compile"))
            .toList();
    List<Dependency> managed =
        Stream.ofNullable(project.getDependencyManagement())
            .flatMap(management -> management.getDependencies().stream())
            .map(dependency -> RepositoryUtils.toDependency(dependency, types))
            .toList();
    List<Artifact> spark = resolver.resolve(sparkRoots, List.of());
    List<Artifact> bundled = resolver.resolve(bundleRoots(project, types), managed);
    Set<String> placed =
        Stream.concat(spark.stream(), bundled.stream())
            .map(Artifact::getDependencyConflictId)
            .collect(Collectors.toSet());
    List<Artifact> others =
        dependencies.stream()
            .filter(artifact -> !placed.contains(artifact.getDependencyConflictId()))
            .toList();
    return new Contents(Folders.of(spark), Folders.of(bundled), Folders.of(others));
  }

  /** The order in which Spark finds classes, where {@code bundle} stands for the bundle. */
  public List<Path> classPath(List<Path> bundle) {
    return Stream.of(spark, bundle, others).flatMap(List::stream).toList();
  }

  /** The project's own classes, then its libraries. */
  public List<Path> parts(Path own) {
    return Stream.concat(Stream.of(own), bundled.stream()).toList();
  }

  private static List<Dependency> bundleRoots(MavenProject project, ArtifactTypeRegistry types) {
    List<Exclusion> leftOut = new ArrayList<>(LEFT_OUT);
    project.getDependencies().stream()
        .filter(declared -> Artifact.SCOPE_PROVIDED.equals(declared.getScope()))
        .forEach(
            declared -> leftOut.add(exclusion(declared.getGroupId(), declared.getArtifactId())));
    return project.getDependencies().stream()
        .filter(declared -> isNeededAtRunTime(declared.getScope()))
        .filter(declared -> LEFT_OUT.stream().noneMatch(exclusion -> covers(exclusion, declared)))
        .map(declared -> RepositoryUtils.toDependency(declared, types))
        .map(
            root ->
                root.setExclusions(
                    Stream.concat(root.getExclusions().stream(), leftOut.stream()).toList()))
        .toList();
  }

  private static boolean cameWithSpark(Artifact artifact) {
    List<String> trail = artifact.getDependencyTrail();
    return trail.get(trail.size() - 2).startsWith(SPARK + ":");
  }

  private static Exclusion exclusion(String group, String artifact) {
    return new Exclusion(group, artifact, "*", "*");
  }

  private static boolean covers(Exclusion exclusion, org.apache.maven.model.Dependency declared) {
    return exclusion.getGroupId().equals(declared.getGroupId())
        && List.of("*", declared.getArtifactId()).contains(exclusion.getArtifactId());
  }

  /** Names what functions need, but will be neither in the bundle nor in Spark. */
  public static List<String> warnings(List<Artifact> dependencies) {
    return dependencies.stream()
        .filter(Contents::isMissed)
        .map(
            artifact ->
                "Neither Spark nor the bundle has "
                    + artifact.getArtifactId()
                    + ". Put it on Spark's class path.")
        .toList();
  }

  private static boolean isMissed(Artifact artifact) {
    return isNeededAtRunTime(artifact.getScope())
        ? artifact.getGroupId().equals("org.apache.arrow")
            && !IN_SPARK.matcher(artifact.getArtifactId()).matches()
        : artifact.getArtifactId().equals("arrowsmith-runtime");
  }

  private static boolean isNeededAtRunTime(String scope) {
    return Set.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_RUNTIME).contains(scope);
  }
}
