package dev.arrowsmith.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Properties;
import java.util.function.BiConsumer;
import org.apache.spark.sql.SparkSession;

/** The one Spark of these tests, and a way to run a tool on it. */
public final class SharedSpark {
  public static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[4]")
          .config("spark.ui.enabled", "false")
          .config("spark.sql.shuffle.partitions", "2")
          .config("spark.sql.warehouse.dir", "target/warehouse")
          .getOrCreate();

  private SharedSpark() {}

  /** What a tool printed, and the message that it failed with, or "". */
  public record Run(String output, String failure) {}

  public static Run run(BiConsumer<ToolRequest, PrintStream> tool, String... settings) {
    Properties request = new Properties();
    for (int i = 0; i < settings.length; i += 2) {
      request.setProperty(settings[i], settings[i + 1]);
    }
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    String failure = "";
    try {
      tool.accept(new ToolRequest(request), new PrintStream(printed, true, UTF_8));
    } catch (ToolFailure explained) {
      failure = explained.getMessage();
    }
    return new Run(printed.toString(UTF_8), failure);
  }
}
