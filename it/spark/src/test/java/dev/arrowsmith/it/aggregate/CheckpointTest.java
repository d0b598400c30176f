package dev.arrowsmith.it.aggregate;

import static dev.arrowsmith.it.support.Results.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streaming state survives a restart, unless the class's state has changed. */
class CheckpointTest {
  private final SparkSession spark = TestSpark.session("spark.sql.shuffle.partitions", "1");
  private final String input = TestSpark.newFolder();
  // Spark's state reader cannot open a path with a space, which those of TestSpark have.
  @TempDir private Path checkpoint;

  /** Adds a row, then runs the query from its checkpoint until it has seen all rows. */
  private List<Object> restart(double value, String... functions)
      throws StreamingQueryException, TimeoutException {
    Dataset<Row> rows = spark.sql("SELECT 'a' AS k, double(" + value + ") AS v, 2D AS w");
    rows.write().mode("append").parquet(input);
    spark.readStream().schema(rows.schema()).parquet(input).createOrReplaceTempView("stream");
    String calls = Stream.of(functions).map(f -> f + "(v, w)").collect(joining(", "));
    spark
        .sql("SELECT " + calls + " FROM stream GROUP BY k")
        .writeStream()
        .format("memory")
        .queryName("results")
        .outputMode("complete")
        .option("checkpointLocation", checkpoint.toString())
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();
    return Results.rows(spark.table("results"));
  }

  private void assertRefused(Throwable thrown, String layout) {
    assertThat(TestSpark.causeOf(thrown, FunctionException.class))
        .hasMessageContainingAll("its state has changed", layout, "new checkpoint");
  }

  @Test
  void primitiveState() throws Exception {
    assertThat(restart(10, "weighted_mean")).containsExactly(row(10.0));
    TestSpark.interpreted(spark);
    assertThat(restart(20, "weighted_mean")).containsExactly(row(15.0));
    assertRefused(
        catchThrowable(() -> restart(60, "weighted_mean_renamed")), "mass double, total double");
    spark.conf().set("spark.sql.codegen.wholeStage", "true");
    assertRefused(
        catchThrowable(() -> restart(70, "weighted_mean_renamed")), "mass double, total double");
  }

  @Test
  void objectState() throws Exception {
    String[] functions = {"weighted_mean_object", "weighted_mean_batches"};
    assertThat(restart(10, functions)).containsExactly(row(10.0, 10.0));
    assertThat(restart(20, functions)).containsExactly(row(15.0, 15.0));
    assertRefused(
        catchThrowable(() -> restart(60, "weighted_mean_retyped", functions[1])),
        "sums array<long>");
  }

  /** Every later release must read these values. Never change them. */
  @Test
  void storedFormIsFixed() throws Exception {
    restart(10, "weighted_mean", "weighted_mean_object", "weighted_mean_arrays");
    Row stored =
        spark
            .read()
            .format("statestore")
            .load(checkpoint.toString())
            .select("value")
            .head()
            .getStruct(0);
    assertThat(stored.schema().catalogString())
        .isEqualTo("struct<layout:bigint,sum:double,weight:double,buf:binary,buf:binary>");
    assertThat(Results.plain(stored))
        .isEqualTo(
            row(
                0x01899cfa0de8ed29L,
                20.0,
                2.0,
                bytes("019d529903983b88 01 00000002 4034000000000000 4000000000000000"),
                bytes(
                    "012794685e7c423b 00000001 00000000 4024000000000000 00000000 00000000 4000000000000000 00000000")));
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")));
  }
}
