package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Instances and constants are built lazily, once, and always closed. */
class SetUpTest {
  @BeforeEach
  void resetCounts() {
    Stateful.BUILT.set(0);
    Stateful.CLOSED.set(0);
  }

  private static void assertBuiltAndClosed(int count) {
    TestSpark.await(() -> Stateful.CLOSED.get() >= count);
    assertThat(Stateful.BUILT.getAndSet(0)).isEqualTo(count);
    assertThat(Stateful.CLOSED.getAndSet(0)).isEqualTo(count);
  }

  @ParameterizedTest
  @CsvSource({"fused, running_total", "kernel, running_total", "auto, running_totals"})
  void anInstanceLivesForOneTask(String mode, String function) throws InterruptedException {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode, TestSpark.BATCH_ROWS, "2");
    Function<String, Dataset<Row>> query = sql -> spark.sql(sql.replace("f(", function + "("));
    assertThat(column(query.apply("SELECT f(id) FROM range(0, 6, 1, 2)")))
        .containsExactly(0L, 1L, 3L, 3L, 7L, 12L);
    assertBuiltAndClosed(2);
    assertThat(
            column(
                query.apply(
                    "SELECT f(id) + f(id + 1) FROM (SELECT /*+ COALESCE(1) */ id FROM range(0, 3, 1, 3))")))
        .containsExactly(1L, 4L, 9L);
    assertBuiltAndClosed(2);
    assertThat(column(query.apply("SELECT f(id) FROM range(0, 6, 1, 2) WHERE id > 9"))).isEmpty();
    assertBuiltAndClosed(0);
    assertThat(column(query.apply("SELECT f(id) FROM range(0, 99999, 1, 1) LIMIT 1")))
        .containsExactly(0L);
    assertBuiltAndClosed(1);
    assertThat(column(query.apply("SELECT f(v) FROM VALUES (5) t(v)"))).containsExactly(5L);
    assertBuiltAndClosed(1);
    assertThatThrownBy(() -> query.apply("SELECT f(3 - id) FROM range(0, 9, 1, 1)").collect())
        .hasRootCauseMessage("negative: -1");
    assertBuiltAndClosed(1);
    MemoryTest.cancelWhileWaiting(
        query.apply("SELECT f(id + " + Long.MAX_VALUE + ") FROM range(0, 1, 1, 1)"));
    assertBuiltAndClosed(1);
    assertThat(column(TestSpark.interpreted(spark).range(0, 4, 1, 1).selectExpr(function + "(id)")))
        .containsExactly(0L, 1L, 3L, 6L);
    assertBuiltAndClosed(1);
  }

  @EveryMode
  void constantsAreBuiltOncePerTask(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    assertThat(
            column(
                spark.sql(
                    "SELECT sum(shifted(id, nvl(concat('1', '0'), 'x'))) FROM range(0, 4, 1, 2)")))
        .containsExactly(46L);
    assertBuiltAndClosed(4);
    assertThat(column(spark.sql("SELECT shifted(id, NULL) FROM range(1)"))).containsOnlyNulls();
    assertBuiltAndClosed(0);
    Throwable thrown =
        catchThrowable(
            () -> spark.sql("SELECT shifted(id, '1', 'one') FROM range(0, 1, 1, 1)").collect());
    assertThat(TestSpark.causeOf(thrown, FunctionException.class))
        .hasMessageContaining("during set-up")
        .hasCauseInstanceOf(NumberFormatException.class);
    assertBuiltAndClosed(1);
  }

  @Test
  void aSharedConstantIsBuiltOncePerValue() {
    for (String mode : List.of("kernel", "fused")) {
      SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
      assertThat(
              column(
                  spark.sql(
                      "SELECT sum(shifted_shared(id, 100) + shifted_shared(0, '1')) FROM range(0, 8, 1, 8)")))
          .containsExactly(836L);
    }
    assertThat(Stateful.BUILT).hasValue(2);
    assertThat(Stateful.CLOSED).hasValue(0);
  }

  @Test
  void whatTheDriverBuildsToPrunePartitionsIsClosed() {
    SparkSession spark = TestSpark.session();
    String folder = TestSpark.newFolder();
    spark.sql("SELECT id AS v, id AS p FROM range(3)").write().partitionBy("p").parquet(folder);
    assertThat(
            column(spark.read().parquet(folder).where("shifted(p, '1') = 2 AND inc_batch(p) = 2")))
        .containsExactly(1L);
    assertThat(Stateful.BUILT.get()).isPositive().isEqualTo(Stateful.CLOSED.get());
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @EveryMode
  void tasksDoNotShareAnInstance(String mode) {
    Dataset<Long> days = TestSpark.session(TestSpark.MODE, mode).range(0, 200_000, 1, 8);
    assertThat(days.where("format_day(id) = string(date_from_unix_date(int(id)))").count())
        .isEqualTo(200_000);
  }

  @EveryMode
  void aPatternIsAConstant(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(spark, "t", "SELECT explode(array('ab1', 'ab', NULL, 'ab1')) AS s");
    assertThat(
            column(spark.sql("SELECT matches_pattern(pattern => r'[a-z]+\\d', text => s) FROM t")))
        .containsExactly(true, false, null, true);
  }
}
