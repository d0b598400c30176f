package dev.arrowsmith.maven.bundle;

import dev.arrowsmith.maven.support.Folders;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.shade.DefaultShader;
import org.apache.maven.plugins.shade.ShadeRequest;
import org.apache.maven.plugins.shade.filter.Filter;
import org.apache.maven.plugins.shade.relocation.Relocator;
import org.apache.maven.plugins.shade.resource.ManifestResourceTransformer;
import org.apache.maven.plugins.shade.resource.ReproducibleResourceTransformer;
import org.apache.maven.plugins.shade.resource.ServicesResourceTransformer;

/** Merges jars and folders of classes into one jar, with Maven's shader. */
public final class Shading {
  /** Signatures would no longer hold, and the bundle is not a module. */
  private static final Pattern DROPPED =
      Pattern.compile(
          "META-INF/([^/]*\\.(SF|DSA|RSA|EC)|INDEX\\.LIST|MANIFEST\\.MF)|(.*/)?module-info\\.class");

  private static final Pattern JOINED =
      Pattern.compile(
          "(META-INF/)?(LICENSE|NOTICE|DEPENDENCIES)(\\.txt|\\.md)?|reference\\.conf|META-INF/arrowsmith/marker");

  /** Older jar plugins put the time of the build in a comment here. */
  private static final Pattern DATED = Pattern.compile("META-INF/maven/.*/pom\\.properties");

  /** A fat jar that holds one of these classes holds a copy of the library in that folder. */
  private static final Map<String, String> SPARKS_OWN =
      Map.of(
          "org/apache/spark/SparkContext.class", "org/apache/spark/",
          "org/apache/arrow/memory/BufferAllocator.class", "org/apache/arrow/",
          "scala/Option.class", "scala/",
          "io/netty/buffer/ByteBuf.class", "io/netty/");

  private Shading() {}

  /** Writes {@code bundle}, whose bytes depend only on the contents of {@code parts}. */
  public static void merge(List<Path> parts, List<Relocator> relocators, Path bundle)
      throws IOException, MojoExecutionException {
    ManifestResourceTransformer manifest = new ManifestResourceTransformer();
    List<Filter> filters = new ArrayList<>();
    Set<File> jars = new LinkedHashSet<>();
    for (Path given : parts) {
      Path part =
          Files.isDirectory(given)
              ? packed(given, bundle.resolveSibling(jars.size() + ".jar"))
              : given;
      jars.add(part.toFile());
      try (JarFile jar = new JarFile(part.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
        filters.add(
            new Omissions(
                part,
                SPARKS_OWN.entrySet().stream()
                    .filter(library -> jar.getEntry(library.getKey()) != null)
                    .map(Map.Entry::getValue)
                    .toList()));
        if (jar.isMultiRelease()) {
          manifest.setManifestEntries(Map.of("Multi-Release", "true"));
        }
      }
    }
    Path shaded = bundle.resolveSibling("shaded.jar");
    ShadeRequest request = new ShadeRequest();
    request.setJars(jars);
    request.setUberJar(shaded.toFile());
    request.setFilters(filters);
    request.setRelocators(relocators);
    request.setResourceTransformers(
        List.of(manifest, new ServicesResourceTransformer(), new JoinedTexts()));
    new DefaultShader().shade(request);
    ReproducibleZip.copy(shaded, bundle);
    Files.delete(shaded);
  }

  /** The shader fails on a folder that has subfolders. */
  private static Path packed(Path folder, Path jar) throws IOException {
    try (ReproducibleZip zip = new ReproducibleZip(jar)) {
      for (Path file : Folders.files(folder)) {
        try (InputStream content = Files.newInputStream(folder.resolve(file))) {
          zip.add(file.toString().replace(File.separatorChar, '/'), content);
        }
      }
    }
    return jar;
  }

  private record Omissions(Path part, List<String> folders) implements Filter {
    @Override
    public boolean canFilter(File jar) {
      return jar.toPath().equals(part);
    }

    @Override
    public boolean isFiltered(String entry) {
      return DROPPED.matcher(entry).matches() || folders.stream().anyMatch(entry::startsWith);
    }

    @Override
    public void finished() {}
  }

  /** Keeps each distinct text of a name that many jars use, where the shader keeps the first. */
  private static final class JoinedTexts implements ReproducibleResourceTransformer {
    private final Map<String, Set<String>> texts = new TreeMap<>();

    @Override
    public boolean canTransformResource(String name) {
      return JOINED.matcher(name).matches() || DATED.matcher(name).matches();
    }

    @Override
    public void processResource(String name, InputStream in, List<Relocator> relocators, long time)
        throws IOException {
      String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
      texts
          .computeIfAbsent(name, first -> new LinkedHashSet<>())
          .add(DATED.matcher(name).matches() ? text.replaceAll("(?m)^#.*\\R", "") : text);
    }

    @Override
    @SuppressWarnings("deprecation") // The interface still requires it.
    public void processResource(String name, InputStream in, List<Relocator> relocators)
        throws IOException {
      processResource(name, in, relocators, 0);
    }

    @Override
    public boolean hasTransformedResource() {
      return !texts.isEmpty();
    }

    @Override
    public void modifyOutputStream(JarOutputStream out) throws IOException {
      for (Map.Entry<String, Set<String>> file : texts.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(String.join("\n", file.getValue()).getBytes(StandardCharsets.ISO_8859_1));
      }
    }
  }
}
