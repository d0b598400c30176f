package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a method on Arrow vectors sees, and what it is held to. */
class BatchFunctionsTest {
  private SparkSession spark;

  @BeforeEach
  void createTable() {
    spark = TestSpark.session("spark.sql.shuffle.partitions", "1");
    TestSpark.parquetView(spark, "t", "SELECT id AS v FROM range(0, 100, 1, 1)");
    BatchSamples.reset();
  }

  @AfterEach
  void memoryIsReturned() {
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT inc_batch(v) FROM t",
        "SELECT v FROM t WHERE inc_batch(v) <=> 7",
        "SELECT inc_batch(v) FROM (SELECT /*+ REPARTITION(1) */ v FROM t)",
        "SELECT inc_batch(a.v + b.v) FROM t a JOIN t b USING (v)",
        "SELECT * FROM t a JOIN t b ON a.v = 99 - b.v AND inc_batch(a.v + b.v) > 9",
        "SELECT * FROM t a LEFT JOIN t b ON inc_batch(a.v) = b.v",
        "SELECT v FROM t SORT BY inc_batch(v)",
        "SELECT inc_batch(v) FROM t ORDER BY -v LIMIT 100",
        "SELECT sum(inc_batch(v)) FROM t",
        "SELECT inc_batch(sum(v)) FROM t GROUP BY v",
        "SELECT count(*) FROM t GROUP BY inc_batch(v)",
        "SELECT sum(inc_batch(v)) OVER (ORDER BY v) FROM t",
        "SELECT explode(array(inc_batch(v))) FROM t"
      })
  void getsOneRealBatch(String query) {
    spark.sql(query).collect();
    assertThat(BatchSamples.SIZES).containsExactly(100);
  }

  @Test
  void getsRealBatchesFromCsv() {
    spark.conf().set(TestSpark.BATCH_ROWS, "40");
    Dataset<Row> csv = spark.read().schema("v long").csv(TestSpark.write(spark.table("t"), "csv"));
    assertThat(column(csv.selectExpr("sum(inc_batch(v))"))).containsExactly(5050L);
    assertThat(BatchSamples.SIZES).containsExactly(40, 40, 20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT CASE WHEN v % 10 != 0 THEN 0 ELSE inc_batch(v) END FROM %s",
        "SELECT v % 10 = 0 AND inc_batch(v) > 5 FROM %s",
        "SELECT v % 10 > 0 OR inc_batch(v) > 5 FROM %s",
        "SELECT coalesce(nullif(v % 10, 0), inc_batch(v)) FROM %s",
        "SELECT inc_batch(v) FROM %s WHERE v % 10 = 0",
        "SELECT v FROM %s WHERE v % 10 = 0 AND inc_batch(v) > 5",
        "SELECT sum(inc_batch(v)) FILTER (WHERE v % 10 = 0) FROM %s",
        "SELECT IF(monotonically_increasing_id() % 10 = 0, inc_batch(v), 0) FROM %s"
      })
  void seesOnlyTheRowsThatReachIt(String query) {
    for (String input : List.of("t", "range(0, 100, 1, 1) r(v)")) {
      BatchSamples.reset();
      spark.sql(query.replace("%s", input)).collect();
      assertThat(BatchSamples.SEEN)
          .containsExactly(0L, 10L, 20L, 30L, 40L, 50L, 60L, 70L, 80L, 90L);
      assertThat(BatchSamples.SIZES).containsExactly(10);
    }
  }

  @Test
  void aGuardIsEvaluatedOncePerRow() {
    Samples.CALLS.set(0);
    assertThat(column(spark.sql("SELECT sum(inc_batch(v)) FROM t WHERE inc(v) <=> 3")))
        .containsExactly(3L);
    assertThat(Samples.CALLS).hasValue(100);
  }

  @Test
  void chainedCallsShareTheirVector() {
    assertThat(column(spark.sql("SELECT sum(inc_batch(inc_batch(v))) FROM t WHERE v % 2 = 0")))
        .containsExactly(2550L);
    List<Long> addresses = List.copyOf(BatchSamples.ADDRESSES);
    assertThat(addresses).hasSize(4);
    assertThat(addresses.get(2)).isEqualTo(addresses.get(1));
  }

  @Test
  void arrowInputIsNotCopied() {
    Dataset<Row> source = spark.read().format(ArrowSource.class.getName()).load();
    assertThat(column(source.selectExpr("inc_batch(v)"))).containsExactly(1L, 2L, null, 4L);
    assertThat(BatchSamples.ADDRESSES.peek()).isEqualTo(ArrowSource.ADDRESS.get());
    spark.conf().set(TestSpark.MODE, "kernel");
    assertThat(column(source.selectExpr("inc_batch(v) + strict(v) + strict(1 - v)").limit(1)))
        .containsExactly(2L);
  }

  @Test
  void batchesAreBoundedByBytes() {
    spark.conf().set(TestSpark.BATCH_BYTES, "10000");
    assertThat(
            column(
                spark.sql(
                    "SELECT sum(byte_counts(binary(repeat('x', 1000 + int(v / 1000))))) FROM t")))
        .containsExactly(100_000L);
    assertThat(BatchSamples.SIZES).hasSize(10).containsOnly(10);
  }

  @Test
  void constantsVarargsAndTheAllocatorMixIn() {
    assertThat(
            Results.rows(
                spark.sql(
                    "SELECT scaled_sums(10, v, 1, v), scaled_sums(2), scaled_sums(NULL, v) FROM t WHERE v = 3")))
        .containsExactly(Results.row(70L, 0L, null));
    assertThat(
            column(
                spark.sql(
                    "SELECT transform(array(1, 2), x -> scaled_sums(10, x, v)) FROM t WHERE v = 3")))
        .containsExactly(List.of(40L, 50L));
  }

  @ParameterizedTest
  @CsvSource({
    "shrink, changed the row count of its @Out vector from 1 to 0",
    "grow, changed the row count of its @Out vector from 1 to 2",
    "close out, closed its @Out vector",
    "close input, 'closed, transferred or resized an argument vector'",
    "backwards, out of order"
  })
  void breakingTheContractIsAnError(String how, String message) {
    Throwable thrown =
        catchThrowable(() -> spark.sql("SELECT misbehaves(v, '" + how + "') FROM t").collect());
    assertThat(TestSpark.causeOf(thrown, FunctionException.class))
        .hasMessageContaining("misbehaves")
        .hasMessageContaining(message);
  }
}
