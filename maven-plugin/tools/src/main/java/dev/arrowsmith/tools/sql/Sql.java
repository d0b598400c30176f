package dev.arrowsmith.tools.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.tools.ToolFailure;
import dev.arrowsmith.tools.ToolRequest;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs a user's statements and prints their results. */
public final class Sql {
  private Sql() {}

  public static void run(SparkSession spark, ToolRequest request, PrintStream out) {
    int maxRows = request.positive("maxRows");
    List<String> statements = SqlScript.split(request.text("query"));
    if (statements.isEmpty()) {
      throw new ToolFailure("The query is empty.");
    }
    try (FileViews tables = new FileViews(spark)) {
      request.list("tables").forEach(tables::createView);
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
}
