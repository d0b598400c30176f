package dev.arrowsmith.it.aggregate;

import static dev.arrowsmith.it.support.TestSpark.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures name the function, and no ending of a query leaves Arrow memory behind. */
class FailuresTest {
  private final SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "100");

  @AfterEach
  void arrowMemoryIsFree() {
    // A job ends for its caller before its other tasks have stopped.
    await(() -> spark.sparkContext().statusTracker().getExecutorInfos()[0].numRunningTasks() == 0);
    await(() -> TestSpark.arrowBytes() == 0);
  }

  private FunctionException failure(String query) {
    return TestSpark.causeOf(
        catchThrowable(() -> spark.sql(query).collectAsList()), FunctionException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"checked_total", "batch_sizes", "checked_total_whole"})
  void failureKeepsItsCause(String function) {
    FunctionException failure =
        failure("SELECT " + function + "(5000 - id) FROM range(0, 9000, 1, 2)");
    assertThat(failure.functionName()).isEqualTo(function);
    assertThat(failure.methodName()).contains("Samples");
    assertThat(failure).hasMessageNotContaining("-1").cause().hasMessage("negative");
  }

  @Test
  void valuesAreShownOnRequest() {
    spark.conf().set("spark.arrowsmith.showValuesInErrors", "true");
    assertThat(failure("SELECT checked_total(id - 7) FROM range(1)")).hasMessageContaining("-7, 1");
  }

  @Test
  void nothingStaysAllocated() {
    spark.conf().set(TestSpark.BATCH_ROWS, "1000");
    String limited =
        "SELECT batch_sizes(id) OVER (PARTITION BY id) FROM range(0, 1000000, 1, 1) LIMIT 1";
    for (int i = 0; i < 20; i++) {
      assertThat(TestSpark.column(spark.sql(limited))).containsExactly(List.of(1));
      await(() -> TestSpark.arrowBytes() == 0);
      assertThat(failure("SELECT batch_sizes(4999 - id) FROM range(0, 1000000, 1, 1)"))
          .hasRootCauseMessage("negative");
      await(() -> TestSpark.arrowBytes() == 0);
      cancelMidGroup();
      await(() -> TestSpark.arrowBytes() == 0);
    }
  }

  private void cancelMidGroup() {
    AggregateSamples.CALLS.set(0);
    CompletableFuture<?> query =
        CompletableFuture.runAsync(
            () -> spark.sql("SELECT batch_sizes(id) FROM range(0, 1e12, 1, 1)").collectAsList());
    await(() -> AggregateSamples.CALLS.get() > 5);
    spark.sparkContext().cancelAllJobs();
    assertThatThrownBy(query::join).hasMessageContaining("cancel");
  }

  @Test
  void groupLargerThanTheHeapFailsOnlyItsQuery() {
    assertThat(failure("SELECT kept_strings_whole(repeat('x', 1000)) FROM range(0, 1e10, 1, 1)"))
        .hasMessageContaining("needs each whole group in memory");
  }

  @Test
  void wholeGroupIsBookedOnceAndGivesWayToSparksOperators() {
    assertThat(TestSpark.column(spark.sql("SELECT booked_mebibytes(id) FROM range(0, 1e6, 1, 1)")))
        .containsExactly("7 then 0");
  }

  @Test
  void methodThatRunsOutOfMemoryFailsOnlyItsQuery() {
    assertThat(failure("SELECT histogram_up_to(id + 2147483647) FROM range(1)"))
        .hasMessageContaining("memory ran out at a group of 1 rows");
  }

  @Test
  void groupOverTheLimitSaysWhatToDo() {
    String query = "SELECT mid_value(id) FROM range(0, 1000, 1, 4)";
    for (String limit : List.of("1k", "4k")) {
      spark.conf().set("spark.arrowsmith.maxGroupBytes", limit);
      assertThat(failure(query))
          .hasMessageContainingAll(
              "mid_value", "whole group in memory", "maxGroupBytes", "add and merge");
    }
    spark.conf().set("spark.arrowsmith.maxGroupBytes", "8k");
    assertThat(TestSpark.column(spark.sql(query))).containsExactly(499.5);
    spark.conf().set("spark.arrowsmith.maxGroupBytes", "lots");
    assertThatThrownBy(() -> spark.sql(query)).hasMessageContaining("Set it to a size");
  }
}
