package dev.arrowsmith.maven.bundle;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Writes archives that hold no trace of when or where they were built. */
final class ReproducibleZip implements Closeable {
  private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  private final ZipOutputStream out;

  ReproducibleZip(Path file) throws IOException {
    out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
  }

  /** Copies a jar in order of name, but with the manifest first, where readers look for it. */
  static void copy(Path from, Path to) throws IOException {
    Comparator<ZipEntry> order =
        Comparator.comparing((ZipEntry entry) -> !JarFile.MANIFEST_NAME.startsWith(entry.getName()))
            .thenComparing(ZipEntry::getName);
    try (ZipFile source = new ZipFile(from.toFile());
        ReproducibleZip target = new ReproducibleZip(to)) {
      for (ZipEntry entry : source.stream().sorted(order).toList()) {
        try (InputStream in = source.getInputStream(entry)) {
          target.add(entry.getName(), in);
        }
      }
    }
  }

  void add(String name, InputStream content) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(TIME);
    out.putNextEntry(entry);
    content.transferTo(out);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
