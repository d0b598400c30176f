package dev.arrowsmith.it.table;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Short forms for the tests of table functions. */
final class Queries {
  private Queries() {}

  /** Each row's values as text, joined by colons, in order. */
  static List<String> rows(Dataset<Row> result) {
    return result.collectAsList().stream().map(row -> row.mkString(":")).toList();
  }

  static List<String> rows(SparkSession spark, String query) {
    return rows(spark.sql(query));
  }

  /** The failure that a function meets while {@code query} runs. */
  static FunctionException failure(SparkSession spark, String query) {
    Dataset<Row> analyzed = spark.sql(query);
    return TestSpark.causeOf(catchThrowable(analyzed::collect), FunctionException.class);
  }

  /** How often {@code part} occurs in the plan, once the query has run. */
  static long occurrences(Dataset<Row> result, String part) {
    result.collect();
    return Pattern.compile(part).matcher(TestSpark.plan(result)).results().count();
  }
}
