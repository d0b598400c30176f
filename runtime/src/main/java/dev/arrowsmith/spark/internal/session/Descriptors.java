package dev.arrowsmith.spark.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.spark.internal.host.AddedBuilds;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds and reads the descriptors that the processor writes, one per class with functions. */
public final class Descriptors {
  private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Descriptors.class);
  private static final String FOLDER = "META-INF/arrowsmith/";
  private static final String SUFFIX = ".properties";
  private static final String VERSION = "1";
  private static final String DOC = "doc";

  private Descriptors() {}

  /** Every function that {@code loaders} see. Of two classes with one name, the first counts. */
  public static List<DescribedFunction> discover(List<ClassLoader> loaders) {
    Set<String> seenMarkers = new HashSet<>();
    Set<String> seenPaths = new HashSet<>();
    List<DescribedFunction> functions = new ArrayList<>();
    for (ClassLoader loader : loaders) {
      for (URL marker : loader.resources(AddedBuilds.MARKER).toList()) {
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
      return descriptorPaths(files.map(file -> FOLDER + file.getFileName()));
    }
  }

  private static List<String> descriptorPaths(Stream<String> paths) {
    return paths.filter(path -> path.startsWith(FOLDER) && path.endsWith(SUFFIX)).sorted().toList();
  }

  private static List<DescribedFunction> readOrWarn(ClassLoader loader, String path) {
    try {
      return read(loader, path);
    } catch (RuntimeException unreadable) {
      LOG.warn("Some Arrowsmith functions are not registered", unreadable);
      return List.of();
    }
  }

  /** The functions of the descriptor at {@code path}. */
  public static List<DescribedFunction> read(ClassLoader loader, String path) {
    Properties entries = new Properties();
    try (InputStream in = loader.getResourceAsStream(path)) {
      if (in == null) {
        throw new IllegalStateException(
            path + " is missing. Package it with the generated classes.");
      }
      entries.load(new InputStreamReader(in, UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + path, failure);
    }
    Object version = entries.remove("version");
    if (!VERSION.equals(version)) {
      throw new IllegalStateException(
          "%s has format %s, and this runtime reads format %s. Use the arrowsmith-runtime that it was built with, or a later one."
              .formatted(path, version, VERSION));
    }
    String source = path.substring(FOLDER.length(), path.length() - SUFFIX.length());
    List<DescribedFunction> functions = new ArrayList<>();
    for (String key : new TreeSet<>(entries.stringPropertyNames())) {
      String[] kindAndName = key.split("\\.", 2);
      if (!kindAndName[0].equals(DOC)) {
        List<String> classes = List.of(entries.getProperty(key).split(","));
        List<String> docs =
            classes.stream().map(entry -> entries.getProperty(DOC + "." + entry, "")).toList();
        functions.add(
            new DescribedFunction(kindAndName[0], kindAndName[1], source, classes, docs, loader));
      }
    }
    return functions;
  }
}
