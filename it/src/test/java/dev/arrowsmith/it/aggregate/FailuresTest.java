package dev.arrowsmith.it.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures name the function, and no ending of a query leaves Arrow memory behind. */
class FailuresTest {
  private final SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "100");

  @AfterEach
  void arrowMemoryIsFree() throws InterruptedException {
    // A job ends for its caller before its other tasks have stopped.
    await(() -> spark.sparkContext().statusTracker().getExecutorInfos()[0].numRunningTasks() == 0);
    await(() -> TestSpark.arrowBytes() == 0);
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).isLessThan(deadline);
      Thread.sleep(10);
    }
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
  void limitEndsATaskEarly() {
    assertThat(
            spark
                .sql(
                    "SELECT batch_sizes(id), checked_total_whole(id) FROM range(5000) GROUP BY id % 50 LIMIT 1")
                .collectAsList())
        .hasSize(1);
  }

  @Test
  void cancellationEndsATaskMidGroup() throws InterruptedException {
    Samples.CALLS.set(0);
    CompletableFuture<?> query =
        CompletableFuture.runAsync(
            () -> spark.sql("SELECT batch_sizes(id) FROM range(0, 1e12, 1, 1)").collectAsList());
    await(() -> Samples.CALLS.get() > 10);
    spark.sparkContext().cancelAllJobs();
    assertThatThrownBy(query::join).hasMessageContaining("cancel");
  }

  @Test
  void groupLargerThanTheHeapFailsOnlyItsQuery() {
    assertThat(failure("SELECT kept_strings_whole(repeat('x', 1000)) FROM range(0, 1e10, 1, 1)"))
        .hasMessageContaining("needs each whole group in memory");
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
  }
}
