package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.List;
import java.util.TimeZone;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.FormattedMode$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results and failures on their way out of a method. */
class ResultsTest {
  private static Dataset<Row> over(SparkSession spark, String call, String... values) {
    TestSpark.parquetView(
        spark, "t", "SELECT explode(array(" + String.join(", ", values) + ")) AS v");
    return spark.sql("SELECT " + call + " FROM t");
  }

  private static FunctionException failure(Dataset<Row> result) {
    return TestSpark.causeOf(catchThrowable(result::collect), FunctionException.class);
  }

  @EveryMode
  void nullRecordsStayInPlace(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    List<Object> four = row(row(1, "p"), null, row(3, null), row(4, "s"));
    assertThat(column(over(spark, "tagged(v)", "1", "2", "3", "4"))).isEqualTo(four);
    assertThat(column(over(spark, "all_tagged(v)", "4", "NULL", "4")))
        .containsExactly(four, null, four);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kernel", "fused"})
  void anOverflowIsAnErrorUnderAnsiAndNullOtherwise(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode, TestSpark.ANSI, "true");
    String farFuture = "'+999999999-01-01T00:00:00Z'";
    assertThat(failure(over(spark, "money(v)", "'999.995'")))
        .hasMessageContaining("overflows DECIMAL(5,2)");
    assertThat(failure(over(spark, "instants(v)", farFuture)))
        .hasMessageContaining("overflows TIMESTAMP");
    spark.conf().set(TestSpark.ANSI, "false");
    assertThat(
            column(
                over(
                    spark,
                    "string(money(v))",
                    "'999.995'",
                    "'1.5'",
                    "'-0.005'",
                    "'1E+999999999'",
                    "'1E-999999999'")))
        .containsExactly(null, "1.50", "-0.01", null, "0.00");
    assertThat(
            column(
                over(
                    spark,
                    "unix_micros(instants(v)[0])",
                    farFuture,
                    "'1969-12-31T23:59:59.9999999Z'")))
        .containsExactly(null, -1L);
    assertThat(failure(over(spark, "period(v)", "'P1M1D'")))
        .hasMessageContaining("Period has days");
    assertThat(failure(over(spark, "keyed(v)", "array(string(NULL))")))
        .hasMessageContaining("key that is null");
    assertThat(failure(over(spark, "keyed(v)", "array('1.01', '1.02')")))
        .hasMessageContaining("two keys");
  }

  @EveryMode
  void timesIgnoreZonesAndCalendars(String mode) {
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    try {
      SparkSession spark =
          TestSpark.session(
              TestSpark.MODE,
              mode,
              "spark.sql.session.timeZone",
              "America/New_York",
              "spark.sql.parquet.outputTimestampType",
              "TIMESTAMP_MICROS");
      assertThat(
              column(over(spark, "string(same_date(v))", "DATE '1582-10-09'", "DATE '0800-03-01'")))
          .containsExactly("1582-10-09", "0800-03-01");
      assertThat(
              column(
                  over(spark, "string(same_date_time(v))", "TIMESTAMP_NTZ '2024-03-10 02:30:00'")))
          .containsExactly("2024-03-10 02:30:00");
      assertThat(
              column(
                  over(
                      spark,
                      "unix_micros(same_instant(timestamp_micros(v)))",
                      "-1",
                      Long.MIN_VALUE + "",
                      Long.MAX_VALUE + "")))
          .containsExactly(-1L, Long.MIN_VALUE, Long.MAX_VALUE);
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @EveryMode
  void aFailureNamesTheFunctionAndHidesValues(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    assertThat(failure(over(spark, "strict(v)", "-4711")))
        .hasMessage(
            "Function strict (dev.arrowsmith.it.scalar.Samples.strict) threw java.lang.IllegalArgumentException")
        .hasRootCauseMessage("negative: -4711");
    spark.conf().set("spark.arrowsmith.showValuesInErrors", "TRUE");
    assertThat(failure(over(spark, "strict_text(v)", "'-4711'")))
        .hasMessageEndingWith("negative: -4711 for the arguments -4711");
  }

  @Test
  void namesAreReadable() {
    SparkSession spark = TestSpark.session(TestSpark.MODE, "kernel");
    TestSpark.parquetView(
        spark, "t", "SELECT 70 AS kg, 1.8 AS m, named_struct('y', 1, 'x', 2) AS p, 'x' AS unused");
    Dataset<Row> result =
        spark.sql("SELECT bmi(kg, m), to_polar(p), total(kg, 1), total() FROM t WHERE kg > 1");
    assertThat(result.columns())
        .containsExactly("bmi(kg, m)", "to_polar(p)", "total(kg, 1)", "total()");
    assertThat(TestSpark.plan(result))
        .containsPattern("ArrowKernel .*@0 = bmi\\(.*\\s+.*Project \\[cast\\(kg#\\d+ as double\\)")
        .contains("GreaterThan(kg,1)")
        .doesNotContain("unused");
    assertThat(result.queryExecution().explainString(FormattedMode$.MODULE$))
        .contains("ArrowKernel");
    assertThat(result.queryExecution().optimizedPlan().toJSON()).contains("ScalarCall");
  }
}
