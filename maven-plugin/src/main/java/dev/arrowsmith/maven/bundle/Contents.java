package dev.arrowsmith.maven.bundle;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.maven.artifact.Artifact;

/** Decides which dependencies go into the bundle: those that a Spark installation lacks. */
public final class Contents {
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "(org\\.apache\\.(spark|arrow)|org\\.scala-lang|io\\.netty):.*"
              + "|dev\\.arrowsmith:arrowsmith-processor:.*");
  private static final Pattern IN_SPARK =
      Pattern.compile("arrow-(vector|format|compression|memory.*)");

  private Contents() {}

  /** What came only with Spark or Arrow is left out with them, whatever scope they have. */
  public static boolean belongs(Artifact artifact) {
    return isNeededAtRunTime(artifact)
        && artifact.getDependencyTrail().stream().skip(1).noneMatch(LEFT_OUT.asMatchPredicate());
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
    return isNeededAtRunTime(artifact)
        ? artifact.getGroupId().equals("org.apache.arrow")
            && !IN_SPARK.matcher(artifact.getArtifactId()).matches()
        : artifact.getArtifactId().equals("arrowsmith-runtime");
  }

  private static boolean isNeededAtRunTime(Artifact artifact) {
    return Set.of(Artifact.SCOPE_COMPILE, Artifact.SCOPE_RUNTIME).contains(artifact.getScope());
  }
}
