package dev.arrowsmith.maven.support;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.codehaus.plexus.util.FileUtils;

/** The few things that the goals do to folders. */
public final class Folders {
  private Folders() {}

  /** The files under {@code root}, relative to it and sorted; none if it does not exist. */
  public static List<Path> files(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).map(root::relativize).sorted().toList();
    }
  }

  /** The jar, or folder of classes, of each of {@code artifacts}. */
  public static List<Path> of(List<Artifact> artifacts) {
    return artifacts.stream().map(artifact -> artifact.getFile().toPath()).toList();
  }

  /** Makes {@code folder} exist and be empty. */
  public static Path emptied(Path folder) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    return Files.createDirectories(folder);
  }

  /** Deletes what matches {@code glob} directly in {@code folder}, if that exists. */
  public static void deleteMatches(Path folder, String glob) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
    }
  }
}
