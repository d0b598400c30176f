package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Instances last for a task, are all closed, and are named when they fail. */
class LifetimeTest {
  private final SparkSession spark = TestSpark.session();

  @BeforeEach
  void reset() {
    Probes.EVENTS.clear();
    Lifetimes.failing = "";
  }

  @Test
  void partitionsOfOneTaskShareAnInstance() {
    assertThat(
            rows(
                spark
                    .sql("SELECT n FROM range(0, 3, 1, 5), LATERAL numbers_calls(id)")
                    .coalesce(1)))
        .containsExactly("1", "2", "3");
    assertThat(Probes.EVENTS).containsExactly("closed after 3");
  }

  @ParameterizedTest
  @CsvSource({
    "fragile_rows, FragileRows, <init>", "fragile_rows, FragileRows, eval",
        "fragile_rows, FragileRows, terminate", "fragile_rows, FragileRows, close",
    "fragile_count, FragileCount, <init>", "fragile_count, FragileCount, add",
        "fragile_count, FragileCount, result", "fragile_id, FragileScalar, <init>"
  })
  void failureNamesTheMemberThatThrew(String function, String owner, String member) {
    Lifetimes.failing = member;
    FunctionException failure =
        Queries.failure(spark, "SELECT " + function + "(id) FROM range(0, 1, 1, 1)");
    assertThat(failure.methodName()).endsWith(owner + "." + member);
    assertThat(failure).hasRootCauseMessage(member);
  }

  @Test
  void errorInCloseLeavesNothingOpen() {
    Lifetimes.failing = "close";
    assertThatThrownBy(
            spark.sql(
                    "SELECT fragile_id(id), fragile_id(id + 1), rows_in_batch(id) FROM range(0, 1, 1, 1)")
                ::collect)
        .hasMessageContaining("FragileScalar.close");
    assertThat(Probes.EVENTS).containsExactly("closed", "closed");
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @Test
  void batchThatIsTooLargeNamesTheSetting() {
    assertThat(Queries.failure(spark, "SELECT exhausts_memory(id) FROM range(0, 9, 1, 1)"))
        .hasMessageContainingAll("exhausts_memory", "9 rows", "maxRecordsPerBatch");
  }

  @Test
  void leakedBuffersAreReportedAndFreed() {
    assertThatThrownBy(
            spark.sql("SELECT * FROM leaks_buffers(TABLE(SELECT * FROM range(0, 9, 1, 1)))")
                ::collect)
        .hasMessageContaining("Memory was leaked: a function left");
    assertThat(TestSpark.arrowBytes()).isZero();
  }
}
