package dev.arrowsmith.spark.internal.session;

import dev.arrowsmith.runtime.internal.Descriptors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the functions that class loaders see, by their descriptors. It loads no class. */
public final class Discovery {
  private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Discovery.class);

  private Discovery() {}

  /** Every function that {@code loaders} see. Of two classes with one name, the first counts. */
  public static List<FunctionInfo> all(List<ClassLoader> loaders) {
    Set<String> seenMarkers = new HashSet<>();
    Set<String> seenPaths = new HashSet<>();
    List<FunctionInfo> functions = new ArrayList<>();
    for (ClassLoader loader : loaders) {
      for (URL marker : loader.resources(Descriptors.MARKER).toList()) {
        try {
          for (String path :
              seenMarkers.add(marker.toString()) ? pathsBeside(marker) : List.<String>of()) {
            if (seenPaths.add(path)) {
              functions.addAll(readOrWarn(loader, path));
            }
          }
        } catch (IOException | URISyntaxException | RuntimeException unreadable) {
          LOG.warn("The Arrowsmith functions beside {} are not registered", marker, unreadable);
        }
      }
    }
    return functions;
  }

  private static List<String> pathsBeside(URL marker) throws IOException, URISyntaxException {
    if (marker.openConnection() instanceof JarURLConnection connection) {
      connection.setUseCaches(false);
      try (java.util.jar.JarFile jar = connection.getJarFile()) {
        return descriptorPaths(jar.stream().map(java.util.zip.ZipEntry::getName));
      }
    }
    try (Stream<Path> files = Files.list(Path.of(marker.toURI()).getParent())) {
      return descriptorPaths(files.map(file -> Descriptors.FOLDER + file.getFileName()));
    }
  }

  private static List<String> descriptorPaths(Stream<String> paths) {
    return paths.filter(Descriptors::isDescriptor).sorted().toList();
  }

  private static List<FunctionInfo> readOrWarn(ClassLoader loader, String path) {
    try {
      return read(loader, path);
    } catch (RuntimeException unreadable) {
      LOG.warn("Some Arrowsmith functions are not registered", unreadable);
      return List.of();
    }
  }

  /** The functions of the descriptor at {@code path}. */
  static List<FunctionInfo> read(ClassLoader loader, String path) {
    try (InputStream in = loader.getResourceAsStream(path)) {
      if (in == null) {
        throw new IllegalStateException(
            path + " is missing. Package it with the generated classes.");
      }
      return Descriptors.read(path, in, LOG::warn).stream()
          .map(function -> new FunctionInfo(function, loader))
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + path, failure);
    }
  }
}
