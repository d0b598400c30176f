package dev.arrowsmith.tools.sql;

import dev.arrowsmith.tools.ToolFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Makes views of a user's files. Closing deletes the copies that some of them read. */
final class FileViews implements Closeable {
  private static final Pattern FORMAT =
      Pattern.compile("(?i).*\\.(parquet|orc|csv|tsv|json|jsonl|ndjson)(\\.(gz|bz2))?");

  /** What Spark reads of a folder: files that are not hidden, in it or in its partitions. */
  private static final Pattern DATA = Pattern.compile("([^./][^/]*=[^/]*/)*([^._/][^/]*)?");

  private final SparkSession spark;
  private final Configuration hadoop;
  private final Path copies;

  FileViews(SparkSession spark) throws IOException {
    this.spark = spark;
    this.hadoop = spark.sparkContext().hadoopConfiguration();
    this.copies = Files.createTempDirectory("arrowsmith-tables");
  }

  void createView(String setting) {
    String[] nameAndPath = setting.split("=", 2);
    if (nameAndPath.length != 2 || nameAndPath[1].isBlank()) {
      throw new ToolFailure(
          "The table \"" + setting + "\" is not name=path, as in people=people.csv.");
    }
    String path = nameAndPath[1].strip();
    try {
      read(path).createOrReplaceTempView(nameAndPath[0].strip());
    } catch (IOException | UncheckedIOException unreadable) {
      throw new ToolFailure("Cannot read " + path + ": " + unreadable, unreadable);
    }
  }

  private Dataset<Row> read(String path) throws IOException {
    List<Path> roots = Files.exists(Path.of(path)) ? List.of(Path.of(path)) : matches(path);
    String extension = extension(path, roots);
    if (roots.isEmpty()) {
      throw new ToolFailure("There is no file or folder " + Path.of(path).toAbsolutePath());
    }
    return switch (extension) {
      case "csv" -> readText(new Csv(",;\t|"), roots);
      case "tsv" -> readText(new Csv("\t"), roots);
      case "json", "jsonl", "ndjson" -> readText(new Json(), roots);
      default -> readBinary(extension, roots);
    };
  }

  /** A path that names no file may be a pattern, such as {@code logs/*.csv}. */
  private List<Path> matches(String pattern) throws IOException {
    FileStatus[] found =
        FileSystem.getLocal(hadoop).getRaw().globStatus(new org.apache.hadoop.fs.Path(pattern));
    return Stream.ofNullable(found)
        .flatMap(Stream::of)
        .map(status -> Path.of(status.getPath().toUri()))
        .filter(match -> isData(match.getFileName()))
        .toList();
  }

  private Dataset<Row> readText(TextFormat format, List<Path> roots) throws IOException {
    CompressionCodecFactory codecs = new CompressionCodecFactory(hadoop);
    List<String> folders = new ArrayList<>();
    long size = 0;
    for (Path root : roots) {
      Path folder = Files.createTempDirectory(copies, "table");
      for (Path file : dataFiles(root)) {
        // The copy keeps the folders of partitions, which Spark makes columns of.
        Path partition = folder.resolve(root.relativize(file).resolveSibling(""));
        Path copy = Files.createTempFile(Files.createDirectories(partition), "part", "");
        String suffix = FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT);
        CompressionCodec codec = codecs.getCodec(new org.apache.hadoop.fs.Path("part." + suffix));
        try (Writer out = Files.newBufferedWriter(copy)) {
          format.copy(new TextFile(file, codec), out);
        }
        size += Files.size(copy);
      }
      folders.add(literal(folder));
    }
    if (size == 0) {
      throw new ToolFailure(roots.get(0) + " is empty, so its columns are unknown.");
    }
    return format.read(spark, folders.toArray(String[]::new));
  }

  private Dataset<Row> readBinary(String format, List<Path> roots) throws IOException {
    List<String> paths = new ArrayList<>();
    for (Path root : roots) {
      // Hadoop cannot open a file with a colon in its name.
      boolean readable =
          Files.isDirectory(root)
              || (isData(root.getFileName()) && !root.getFileName().toString().contains(":"));
      paths.add(
          literal(
              readable
                  ? root
                  : Files.copy(root, Files.createTempDirectory(copies, "table").resolve("part"))));
    }
    return spark.read().format(format).load(paths.toArray(String[]::new));
  }

  /** Spark would take some characters of a name for a pattern. */
  private static String literal(Path path) {
    return slashed(path.toAbsolutePath()).replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0");
  }

  private static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  private static boolean isData(Path relative) {
    return DATA.matcher(slashed(relative)).matches();
  }

  /** The file {@code root}, whatever its name, or the data files in that folder. */
  private static List<Path> dataFiles(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(file -> Files.isRegularFile(file) && isData(root.relativize(file)))
          .sorted()
          .toList();
    }
  }

  /** The extension of {@code path}, or of the first data file there that has a known one. */
  private static String extension(String path, List<Path> roots) throws IOException {
    List<Path> named = new ArrayList<>(List.of(Path.of(path)));
    for (Path root : roots) {
      named.addAll(dataFiles(root));
    }
    return named.stream()
        .map(file -> FORMAT.matcher(file.toString()))
        .filter(Matcher::matches)
        .map(match -> match.group(1).toLowerCase(Locale.ROOT))
        .findFirst()
        .orElseThrow(
            () ->
                new ToolFailure(
                    "%s is not a Parquet, ORC, JSON, CSV or TSV file, or a folder of them. Define its view in the query, with CREATE TEMP VIEW ... USING."
                        .formatted(path)));
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(copies.toFile());
  }
}
