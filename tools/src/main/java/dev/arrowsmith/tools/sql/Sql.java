package dev.arrowsmith.tools.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.tools.Request;
import dev.arrowsmith.tools.ToolFailure;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs a user's statements and prints their results. */
public final class Sql {
  private static final Pattern FORMAT =
      Pattern.compile("(?i).*\\.(parquet|orc|csv|tsv|json|jsonl|ndjson)(\\.(gz|bz2))?");

  private Sql() {}

  public static void run(SparkSession spark, Request request, PrintStream out) {
    int maxRows = request.positive("maxRows");
    List<String> statements = Statements.split(request.text("query"));
    if (statements.isEmpty()) {
      throw new ToolFailure("The query is empty.");
    }
    try {
      request.list("tables").forEach(table -> createView(spark, table));
      for (String statement : statements) {
        Dataset<Row> result = spark.sql(statement);
        if (result.columns().length > 0) {
          ByteArrayOutputStream shown = new ByteArrayOutputStream();
          scala.Console.withOut(
              new PrintStream(shown, true, UTF_8),
              () -> {
                result.show(maxRows, false);
                return result;
              });
          out.println(shown.toString(UTF_8).stripTrailing());
        }
      }
    } catch (ToolFailure explained) {
      throw explained;
    } catch (Exception failure) {
      String function =
          ToolFailure.functionFailure(failure).map(f -> f.getMessage() + "\n").orElse("");
      throw new ToolFailure(
          "The query failed: " + function + ToolFailure.explain(failure), failure);
    }
  }

  private static void createView(SparkSession spark, String setting) {
    String[] nameAndPath = setting.split("=", 2);
    if (nameAndPath.length != 2) {
      throw new ToolFailure(
          "The table \"" + setting + "\" is not name=path, as in people=people.csv.");
    }
    String path = nameAndPath[1].strip();
    DataFrameReader reader = spark.read();
    String extension = extension(path);
    switch (extension) {
      case "csv", "tsv" ->
          reader
              .format("csv")
              .option("sep", extension.equals("tsv") ? "\t" : ",")
              .option("header", true)
              .option("inferSchema", true)
              // Spark's defaults misread the doubled quotes and line breaks of ordinary CSV.
              .option("escape", "\"")
              .option("multiLine", true);
      case "jsonl", "ndjson" -> reader.format("json");
      default -> reader.format(extension);
    }
    reader.load(path).createOrReplaceTempView(nameAndPath[0].strip());
  }

  /**
   * Spark passes over names that start with a dot or, unless they are partitions, an underscore.
   */
  private static boolean isData(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .noneMatch(name -> name.toString().matches("\\..*|_[^=]*"));
  }

  /** The extension of {@code path}, or of the first data file in that folder. */
  private static String extension(String path) {
    File file = new File(path);
    try (Stream<Path> inside = file.isDirectory() ? Files.walk(file.toPath()) : Stream.empty()) {
      return Stream.concat(
              Stream.of(path),
              inside
                  .map(file.toPath()::relativize)
                  .filter(Sql::isData)
                  .sorted()
                  .map(Path::toString))
          .map(FORMAT::matcher)
          .filter(Matcher::matches)
          .map(match -> match.group(1).toLowerCase(Locale.ROOT))
          .findFirst()
          .orElseThrow(
              () ->
                  new ToolFailure(
                      "%s is not a Parquet, ORC, JSON, CSV or TSV file, or a folder of them. Define its view in the query, with CREATE TEMP VIEW ... USING."
                          .formatted(path)));
    } catch (IOException unreadable) {
      throw new ToolFailure("Cannot read " + path + ": " + unreadable, unreadable);
    }
  }
}
