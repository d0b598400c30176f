package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.it.support.TestSpark;
import java.time.LocalTime;
import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code LocalTime} is {@code TIME}, where Spark has that. */
class TimeTest {
  private static final boolean HAS_TIME = !TestSpark.session().version().startsWith("4.0.");

  private static SparkSession session(String mode) {
    assumeTrue(HAS_TIME, "TIME is new in Spark 4.1");
    SparkSession spark =
        TestSpark.session("spark.sql.timeType.enabled", "true", TestSpark.MODE, mode);
    spark
        .sql(
            "SELECT CAST(IF(id = 0, NULL, concat('2', id, ':30:00.5')) AS TIME(3)) t FROM range(0, 4, 1, 2)")
        .createOrReplaceTempView("times");
    return spark;
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "kernel"})
  void scalarFunctionsTakeAnyPrecisionAndGiveMicroseconds(String mode) {
    Dataset<Row> result =
        session(mode).sql("SELECT hour_later(t) later, shift_from(t), same_times(t) FROM times");
    LocalTime last = LocalTime.parse("23:30:00.5");
    assertThat(rows(result))
        .startsWith(row(null, null, null))
        .endsWith(row(last.plusHours(1), row(last.plusNanos(1000), List.of(LocalTime.NOON)), last));
    assertThat(result.schema().apply("later").dataType().sql()).isEqualTo("TIME(6)");
    assertThat(TestSpark.plan(result).contains("hour_later@")).isEqualTo(mode.equals("kernel"));
  }

  @Test
  void aggregatesAndTableFunctionsTakeAndGiveTimes() {
    assertThat(
            rows(
                session("auto")
                    .sql(
                        "SELECT latest_time(start), count(*) FROM times, LATERAL shifts_at(t, TIME '01:00:00')")))
        .containsExactly(row(LocalTime.parse("23:30:00.5"), 6L));
  }

  @Test
  void varargsKeepTheirNanoseconds() {
    SparkSession spark = session("auto");
    assumeTrue(spark.version().compareTo("4.3") >= 0, "TIME(9) is new in Spark 4.3");
    assertThat(
            TestSpark.column(
                spark.sql(
                    "SELECT nanos_of(TIME '01:00:00', CAST('01:00:00.000000007' AS TIME(9)))")))
        .containsExactly(7);
  }

  @Test
  void aTimestampIsNoTime() {
    SparkSession spark = session("auto");
    assertThatThrownBy(() -> spark.sql("SELECT shift_from(current_timestamp())"))
        .hasMessageContaining("start is TIMESTAMP, not TIME");
  }

  @Test
  void withoutTheTypeOnlyItsOwnCallsFail() {
    SparkSession spark = TestSpark.session("spark.sql.timeType.enabled", "false");
    for (String query :
        List.of(
            "SELECT shift_from(NULL)", "SELECT latest_time(NULL)", "SELECT * FROM shifts_at()")) {
      assertThatThrownBy(() -> spark.sql(query))
          .isInstanceOf(AnalysisException.class)
          .hasMessageContaining("Cannot call")
          .hasMessageContaining(HAS_TIME ? "spark.sql.timeType.enabled" : "has no TIME type");
    }
    assertThat(TestSpark.column(spark.sql("SELECT hour_later(1)"))).containsExactly(2L);
  }
}
