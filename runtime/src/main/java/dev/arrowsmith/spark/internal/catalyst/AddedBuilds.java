package dev.arrowsmith.spark.internal.catalyst;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Refuses a function whose class came from another build than the one that its session added.
 *
 * <p>Spark's class loaders let a jar that was added earlier, by this session or another, hide a
 * later one. So a session keeps the fingerprints of its jars in a setting, which tasks receive too.
 */
public final class AddedBuilds {
  private static final String ADDED = "spark.arrowsmith.internal.addedBuilds";

  /** For each entry class, the values of the setting that it has been found to agree with. */
  private static final ClassValue<Set<String>> AGREED =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> entry) {
          return ConcurrentHashMap.newKeySet();
        }
      };

  /** The checksum of each class file in a jar. */
  private record Build(URL jar, Map<String, Long> classes) {
    static Build of(URL jar) {
      try {
        JarURLConnection connection =
            (JarURLConnection) URI.create("jar:" + jar + "!/").toURL().openConnection();
        connection.setUseCaches(false);
        try (JarFile file = connection.getJarFile()) {
          return new Build(
              jar,
              file.stream()
                  .filter(entry -> entry.getName().matches("[^-]*\\.class"))
                  .collect(Collectors.toMap(ZipEntry::getName, ZipEntry::getCrc, (a, b) -> a)));
        }
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    String fingerprint() {
      return UUID.nameUUIDFromBytes(new TreeMap<>(classes).toString().getBytes(UTF_8)).toString();
    }

    Optional<String> firstDifference(Build other) {
      return classes.keySet().stream()
          .filter(name -> !name.startsWith("dev/arrowsmith/"))
          .filter(other.classes::containsKey)
          .filter(name -> !Objects.equals(classes.get(name), other.classes.get(name)))
          .min(Comparator.naturalOrder());
    }
  }

  private AddedBuilds() {}

  /** Records which of the jars that hold {@code marker} have been added to the running session. */
  public static void note(SparkSession session, String marker) {
    List<URL> withFunctions = jarsWith(marker, session.artifactManager().classloader());
    String builds =
        Stream.concat(
                Stream.of(session.sharedState().jarClassLoader().getURLs()),
                Scala.list(session.artifactManager().getAddedJars()).stream())
            .filter(added -> withFunctions.stream().anyMatch(jar -> isSame(jar, added)))
            .map(jar -> Build.of(jar).fingerprint())
            .collect(joining(","));
    if (!builds.isEmpty()) {
      session.conf().set(ADDED, builds);
    }
  }

  /** Fails if the last added jar that has {@code entry} is hidden by a different one. */
  public static void requireOwn(Class<?> entry, ClassLoader sessionLoader) {
    String added = SQLConf.get().getConfString(ADDED, "");
    if (added.isEmpty() || AGREED.get(entry).contains(added)) {
      return;
    }
    List<URL> jars = jarsWith(entry.getName().replace('.', '/') + ".class", sessionLoader);
    CodeSource source = entry.getProtectionDomain().getCodeSource();
    if (jars.size() > 1 && source != null) {
      List<Build> builds = jars.stream().map(Build::of).toList();
      builds.stream()
          .filter(build -> added.contains(build.fingerprint()))
          .max(Comparator.comparing(build -> added.lastIndexOf(build.fingerprint())))
          .ifPresent(
              own ->
                  builds.stream()
                      .filter(build -> isSame(build.jar(), source.getLocation()))
                      .forEach(loaded -> requireAlike(own, loaded)));
    }
    AGREED.get(entry).add(added);
  }

  private static void requireAlike(Build own, Build loaded) {
    Optional<String> differing = own.firstDifference(loaded);
    if (differing.isPresent()) {
      throw Errors.analysis(
          "This session added %s, but Spark would run another build of %s, from %s. Put each build in a package of its own, or restart Spark with one of them."
              .formatted(own.jar().getPath(), differing.get(), loaded.jar().getPath()));
    }
  }

  private static List<URL> jarsWith(String resource, ClassLoader loader) {
    List<URL> jars = new ArrayList<>();
    try {
      for (URL found : Collections.list(loader.getResources(resource))) {
        if (found.openConnection() instanceof JarURLConnection connection) {
          jars.add(connection.getJarFileURL());
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return jars;
  }

  /** {@code URL.equals} would look up host names. */
  private static boolean isSame(URL one, URL other) {
    return one.toString().equals(other.toString());
  }
}
