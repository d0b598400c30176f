package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Jvm;
import dev.arrowsmith.it.support.TestSpark;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions run only as far as they are read, in bounded memory that is gone afterwards. */
class BoundsTest {
  private final SparkSession spark = TestSpark.session();

  @BeforeEach
  void forgetEvents() {
    Probes.EVENTS.clear();
  }

  @Test
  void limitEndsAnEndlessStream() {
    assertThat(rows(spark, "SELECT * FROM endless(3) LIMIT 5"))
        .containsExactly("3", "4", "5", "6", "7");
    assertThat(Probes.EVENTS).containsExactly("closed");
    assertThat(
            rows(
                spark,
                "SELECT sum(n) FROM (SELECT n FROM range(0, 9, 1, 1), LATERAL endless(id) WHERE n % 2 = 1 LIMIT 3)"))
        .containsExactly("9");
    assertThat(rows(spark, "SELECT * FROM fails_after(2) LIMIT 2")).containsExactly("0", "1");
    assertThat(rows(spark, "SELECT sum(n) FROM (SELECT * FROM fresh_batches() LIMIT 10)"))
        .containsExactly("70");
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "endless(0)",
        "count_rows(TABLE(SELECT id n FROM range(0, 1e12, 1, 1)) WITH SINGLE PARTITION)"
      })
  void cancellingEndsEndlessOutputAndInput(String call) throws InterruptedException {
    cancel(
        "SELECT count(*) FROM " + call,
        () -> spark.sparkContext().statusTracker().getExecutorInfos()[0].numRunningTasks() > 0);
    TestSpark.await(
        () -> spark.sparkContext().statusTracker().getExecutorInfos()[0].numRunningTasks() == 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void cancellingEndsASlowCallAtItsNextRow(boolean pushes) throws InterruptedException {
    cancel(
        "SELECT * FROM dawdles(TABLE(SELECT id n FROM range(0, 3000, 1, 1)) WITH SINGLE PARTITION, "
            + pushes
            + ")",
        () -> Probes.EVENTS.contains("row"));
    TestSpark.await(
        () -> spark.sparkContext().statusTracker().getExecutorInfos()[0].numRunningTasks() == 0);
  }

  @Test
  void failureOfALongStreamWaitsForTheRowsBeforeIt() {
    assertThat(rows(spark, "SELECT * FROM fails_after(5003) LIMIT 5003"))
        .hasSize(5003)
        .endsWith("5002");
    assertThat(Queries.failure(spark, "SELECT * FROM fails_after(5003) LIMIT 5004"))
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void flatMapKeepsItsOrder() {
    assertThat(rows(spark, "SELECT text FROM range(2, 4, 1, 1), LATERAL flat_mapped(int(id), 0)"))
        .containsExactly("0", "1", "0", "1", "2");
  }

  @Test
  void nothingStaysAllocated() throws InterruptedException {
    spark
        .sql("SELECT id n, string(id) s FROM range(0, 1000000, 1, 1)")
        .createOrReplaceTempView("t");
    for (int i = 0; i < 20; i++) {
      assertThat(rows(spark, "SELECT * FROM same_batches(TABLE(t)) LIMIT 1"))
          .containsExactly("0:0");
      TestSpark.await(() -> TestSpark.arrowBytes() == 0);
      assertThat(Queries.failure(spark, "SELECT * FROM stops_at(TABLE(t), 5000, false)"))
          .hasRootCauseMessage("reached 5000");
      TestSpark.await(() -> TestSpark.arrowBytes() == 0);
      Probes.EVENTS.clear();
      cancel(
          "SELECT * FROM stops_at(TABLE(t), 5000, true)", () -> Probes.EVENTS.contains("stopped"));
      TestSpark.await(() -> TestSpark.arrowBytes() == 0);
    }
  }

  @Test
  void pushedRowsKeepTheirOrderBeyondOnePage() {
    assertThat(
            rows(
                spark,
                "SELECT id, int(replace(text, 'x')) FROM range(0, 2, 1, 1), LATERAL pushes(100, 100000)"))
        .isEqualTo(IntStream.range(0, 200).mapToObj(i -> i / 100 + ":" + i % 100).toList());
  }

  @Test
  void pushedRowsGiveTheirMemoryToWhatReadsThem() {
    Dataset<Row> result =
        spark.sql(
            "SELECT n FROM pushes(100, 200000), LATERAL claims_all_memory(int(substring_index(text, 'x', 1)))");
    assertThat(rows(result)).isEqualTo(IntStream.range(0, 100).mapToObj(String::valueOf).toList());
    assertThat(
            result
                .queryExecution()
                .executedPlan()
                .exists(
                    node ->
                        node.nodeName().equals("ArrowLateral")
                            && node.longMetric("spillSize").value() > 0))
        .isTrue();
  }

  @Test
  void largeGroupsAndOutputFitASmallHeap() {
    List<String> options = new ArrayList<>(Jvm.sparkOptions());
    options.add("-Xmx512m");
    assertThat(Jvm.run(entry -> true, options, SmallHeap.class))
        .contains(
            "streamed: 30000000",
            "pushed: 700, spilled: true",
            "coalesced: 150",
            "flat-mapped: 600",
            "inflated: 150",
            "chained: 1",
            "one has outgrown its task's memory at",
            "Take an Iterator of its records",
            "Take an Iterator<VectorSchemaRoot>",
            "left: 0");
  }

  private void cancel(String query, BooleanSupplier started) throws InterruptedException {
    Dataset<Row> result = spark.sql(query);
    AtomicReference<Throwable> thrown = new AtomicReference<>();
    Thread runner =
        new Thread(
            () -> {
              spark.sparkContext().setJobGroup("table", "", true);
              thrown.set(catchThrowable(result::collect));
            });
    runner.start();
    TestSpark.await(started);
    spark.sparkContext().cancelJobGroup("table");
    runner.join();
    assertThat(thrown.get()).hasMessageContaining("cancelled");
  }

  /** Runs in a JVM of its own. */
  static final class SmallHeap {
    private SmallHeap() {}

    private static void printFirst(SparkSession spark, String label, String query) {
      System.out.println(label + ": " + rows(spark, query).get(0));
    }

    public static void main(String[] arguments) {
      SparkSession spark =
          SparkSession.builder()
              .master("local[1]")
              .config("spark.ui.enabled", "false")
              .config(TestSpark.ADAPTIVE, "false")
              .config("spark.sql.shuffle.partitions", "1")
              .getOrCreate();
      String oneKey = "(TABLE(SELECT id n FROM range(0, %s, 1, 1)) %s)";
      System.out.println(
          "streamed: "
              + rows(
                      spark,
                      "SELECT * FROM count_rows"
                          + oneKey.formatted(30_000_000, "PARTITION BY n < 0"))
                  .get(0));
      Dataset<Row> pushed = spark.sql("SELECT count(text) FROM pushes(700, 1048576)");
      String count = rows(pushed).get(0);
      SparkPlan node =
          pushed
              .queryExecution()
              .executedPlan()
              .find(plan -> plan.nodeName().equals("ArrowLateral"))
              .get();
      System.out.println(
          "pushed: " + count + ", spilled: " + (node.longMetric("spillSize").value() > 0));
      String coalesced =
          "SELECT /*+ COALESCE(1) */ octet_length(text) FROM range(0, 150, 1, 150), LATERAL pushes(1, 4000000)";
      System.out.println("coalesced: " + rows(spark, coalesced).size());
      printFirst(spark, "flat-mapped", "SELECT count(text) FROM flat_mapped(600, 1048576)");
      printFirst(
          spark,
          "inflated",
          "SELECT count(bytes) FROM range(4000000, 4000150, 1, 1), LATERAL inflates(id)");
      String firstRow = ", LATERAL (SELECT 1 FROM pushes(45, 100000) WHERE text LIKE '0x%')";
      printFirst(spark, "chained", "SELECT count(*) FROM range(1)" + firstRow.repeat(45));
      for (String function : List.of("list_size", "whole_size")) {
        System.out.println(
            Queries.failure(
                    spark,
                    "SELECT * FROM " + function + oneKey.formatted("1e12", "WITH SINGLE PARTITION"))
                .getMessage());
      }
      System.out.println(
          "left: " + org.apache.spark.sql.util.ArrowUtils.rootAllocator().getAllocatedMemory());
      spark.stop();
    }
  }
}
