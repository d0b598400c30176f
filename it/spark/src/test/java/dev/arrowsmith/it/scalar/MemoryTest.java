package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.TestSpark;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrow memory is bounded while a query runs, and gone however it ends. */
class MemoryTest {
  /** Runs a query that ends up in {@link Samples#waitsFrom}, and cancels it there. */
  static void cancelWhileWaiting(Dataset<Row> query) throws InterruptedException {
    SparkContext context = query.sparkSession().sparkContext();
    Samples.CALLS.set(0);
    Thread runner =
        new Thread(
            () -> {
              context.setJobGroup("waiting", "", true);
              catchThrowable(query::collect);
            });
    runner.start();
    TestSpark.await(() -> Samples.CALLS.get() > 0);
    context.cancelJobGroup("waiting");
    runner.join();
  }

  @Test
  void nothingStaysAllocated() throws InterruptedException {
    SparkSession spark = TestSpark.session(TestSpark.MODE, "kernel");
    TestSpark.parquetView(spark, "t", "SELECT id AS v, string(id) AS s FROM range(1000000)");
    for (int i = 0; i < 20; i++) {
      assertThat(column(spark.sql("SELECT same_string(s), strict_batch(v) FROM t LIMIT 1")))
          .containsExactly("0");
      TestSpark.await(() -> TestSpark.arrowBytes() == 0);
      assertThatThrownBy(
              () ->
                  spark
                      .sql(
                          "SELECT max(same_string(s)), sum(strict(4999 - v)) FROM t WHERE v < 9000")
                      .collect())
          .hasRootCauseMessage("negative: -1");
      TestSpark.await(() -> TestSpark.arrowBytes() == 0);
      cancelWhileWaiting(
          spark.sql("SELECT same_string(s), waits_from(v, 5000) FROM t WHERE v < 9000"));
      TestSpark.await(() -> TestSpark.arrowBytes() == 0);
    }
  }

  @Test
  void arrowMemoryCountsTowardsTheTask() {
    SparkSession spark = TestSpark.session();
    UDF1<Integer, Long> charged =
        unused -> TaskContext.get().taskMemoryManager().getMemoryConsumptionForThisTask();
    spark.udf().register("charged", charged, DataTypes.LongType);
    // A batch of results is still held while its rows are read.
    assertThat(
            spark
                .range(0, 64, 1, 1)
                .selectExpr("max(charged(length(mebibytes(id))))")
                .first()
                .getLong(0))
        .isBetween(16L << 20, 128L << 20);
  }

  @ParameterizedTest
  @CsvSource({
    "kernel, length(mebibyte(id))",
    "fused, length(mebibyte(id))",
    "auto, byte_counts(mebibytes(id))"
  })
  void largeResultsComeInSmallBatches(String mode, String length) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode, TestSpark.BATCH_BYTES, "16m");
    spark
        .udf()
        .register(
            "peak", (UDF1<Integer, Long>) unused -> TestSpark.arrowBytes(), DataTypes.LongType);
    Row result =
        spark
            .range(0, 4096, 1, 1)
            .selectExpr(length + " AS n")
            .selectExpr("sum(n)", "max(peak(n))")
            .first();
    assertThat(result.getLong(0)).isEqualTo(4_294_967_296L);
    assertThat(result.getLong(1)).isLessThan(200L << 20);
  }
}
