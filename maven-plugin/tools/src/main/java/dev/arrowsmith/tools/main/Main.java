package dev.arrowsmith.tools.main;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.tools.Catalog;
import dev.arrowsmith.tools.ToolFailure;
import dev.arrowsmith.tools.ToolRequest;
import dev.arrowsmith.tools.bench.Bench;
import dev.arrowsmith.tools.check.Check;
import dev.arrowsmith.tools.describe.Describe;
import dev.arrowsmith.tools.sql.Sql;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.slf4j.LoggerFactory;

/** The entry point of the JVM that the Maven plugin forks. */
public final class Main {
  private Main() {}

  /** Takes the tool's name, and the folder that has its request and gets its files. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    int status = 1;
    try {
      ToolRequest request = ToolRequest.read(folder.resolve("request.properties"));
      switch (arguments[0]) {
        // A provided dependency may have functions too, which the bundle lacks.
        case "describe" ->
            Describe.write(
                Catalog.load(Set.copyOf(request.list("classes"))::contains), request, folder);
        case "sql" -> Sql.run(start(folder, "local[*]"), request, out);
        // Spare slots let the check go on past a function that never returns.
        case "check" -> Check.run(start(folder, "local[4]"), request, out);
        case "bench" -> Bench.run(start(folder, "local[1]"), request, folder.resolve("data"), out);
        default -> throw new IllegalArgumentException("No tool is named " + arguments[0]);
      }
      status = 0;
    } catch (ToolFailure explained) {
      explained.printStackTrace();
      Files.writeString(folder.resolve("failure.txt"), explained.getMessage());
    } catch (Throwable unexpected) {
      LoggerFactory.getLogger(Main.class).error("The tool failed", unexpected);
    }
    // Threads of Spark or of a function would keep the JVM alive.
    System.exit(status);
  }

  /** System properties that start with {@code spark.} win over these defaults. */
  private static SparkSession start(Path folder, String master) {
    requireSupportedJava();
    SparkConf settings =
        new SparkConf()
            .setIfMissing("spark.master", master)
            .setIfMissing("spark.app.name", "arrowsmith")
            .setIfMissing("spark.ui.enabled", "false")
            .setIfMissing("spark.driver.host", "127.0.0.1")
            .setIfMissing("spark.sql.timeType.enabled", "true")
            .setIfMissing("spark.sql.shuffle.partitions", "4")
            .setIfMissing("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
    return SparkSession.builder().config(settings).getOrCreate();
  }

  private static void requireSupportedJava() {
    String spark = org.apache.spark.package$.MODULE$.SPARK_VERSION();
    int java = Runtime.version().feature();
    if (java > 23 && spark.matches("4\\.[01]\\..*")) {
      throw new ToolFailure(
          "Spark %s does not run on Java %d. Give this goal Java 17 or 21 with -Darrowsmith.jvm=/path/to/bin/java."
              .formatted(spark, java));
    }
  }
}
