package dev.arrowsmith.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.it.support.EveryKind;
import dev.arrowsmith.it.support.EveryKind.Pair;
import dev.arrowsmith.it.support.Jvm;
import dev.arrowsmith.it.support.TestSpark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same answers in a stream, over Iceberg tables and under Comet. */
class NeighboursTest {
  /** Queries that Comet runs natively with a plain UDF, and so must with our functions. */
  private static final List<Pair> NATIVE =
      List.of(
          EveryKind.SCALARS,
          new Pair(
              "SELECT title_case(s), sum(multiply(id, 2)) FROM t GROUP BY 1",
              "SELECT initcap(s), sum(id * 2) FROM t GROUP BY 1"),
          new Pair(
              "SELECT id FROM t WHERE k > 0 AND strict(k - 1) > 0", "SELECT id FROM t WHERE k > 1"),
          new Pair(
              "SELECT IF(k = 0, 0L, strict(k - 1)), k = 0 OR strict(k - 1) > 0, coalesce(nullif(k, 2), strict(k - 2)) FROM t",
              "SELECT greatest(0L, k - 1), k != 1, k % 2 FROM t"),
          new Pair(
              "SELECT to_polar(named_struct('x', id, 'y', 0)).radius, instants(concat('200', k, '-01-01T00:00:00Z')), money(string(k)) FROM t",
              "SELECT double(id), array(timestamp(concat('200', k, '-01-01T00:00:00Z'))), CAST(k AS decimal(5,2)) FROM t"));

  @TempDir Path folder;

  @Test
  void inAStream() throws Exception {
    SparkSession spark = TestSpark.session("spark.sql.shuffle.partitions", "1");
    String files = TestSpark.newFolder();
    spark.sql(EveryKind.ROWS).write().parquet(files);
    Dataset<Row> table = spark.read().parquet(files);
    for (Pair pair :
        List.of(EveryKind.SCALARS, EveryKind.BATCHES, EveryKind.LATERAL, EveryKind.AGGREGATES)) {
      spark
          .readStream()
          .schema(table.schema())
          .option("maxFilesPerTrigger", 1)
          .parquet(files)
          .createOrReplaceTempView("t");
      spark
          .sql(pair.ours())
          .writeStream()
          .format("memory")
          .queryName("streamed")
          .outputMode(pair.equals(EveryKind.AGGREGATES) ? "complete" : "append")
          .trigger(Trigger.AvailableNow())
          .start()
          .awaitTermination();
      table.createOrReplaceTempView("t");
      new Pair("SELECT * FROM streamed", pair.builtIn()).check(spark);
    }
  }

  @Test
  void overIcebergAndUnderComet() {
    assumeTrue(SparkBuildInfo.spark_version().startsWith("4.1."), "their jars are for Spark 4.1");
    List<String> classPath = new ArrayList<>(Jvm.classPath());
    classPath.addAll(List.of("target/neighbours/iceberg.jar", "target/neighbours/comet.jar"));
    List<String> options =
        Stream.concat(Jvm.sparkOptions().stream(), Stream.of(Jvm.LOG_TO_OUTPUT)).toList();
    assertThat(Jvm.run(classPath, options, Map.of(), NeighboursTest.class, folder.toString()))
        .contains("Iceberg agrees", "Comet agrees");
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.ice.type", "hadoop")
            .config("spark.sql.catalog.ice.warehouse", arguments[0])
            .config("spark.plugins", "org.apache.spark.CometPlugin")
            .config(
                "spark.shuffle.manager",
                "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager")
            .config("spark.memory.offHeap.enabled", "true")
            .config("spark.memory.offHeap.size", "512m")
            .getOrCreate()) {
      spark.conf().set("spark.comet.enabled", "false");
      checkIceberg(spark);
      spark.conf().set("spark.comet.enabled", "true");
      checkComet(spark, arguments[0] + "/parquet");
    }
  }

  /** Its vectors are Arrow of another package, constant for a partition, and skip deleted rows. */
  private static void checkIceberg(SparkSession spark) {
    spark.sql(
        "CREATE TABLE ice.db.t USING iceberg PARTITIONED BY (k) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS "
            + EveryKind.ROWS);
    spark.sql("DELETE FROM ice.db.t WHERE multiply(id, 3) % 7 = 0");
    spark.table("ice.db.t").createOrReplaceTempView("t");
    assertThat(spark.table("t").count()).isEqualTo(300 - 43);
    assertThat(EveryKind.BATCHES.check(spark))
        .containsPattern("ColumnarToRow\\s+\\+- ArrowKernel .*\\s+\\+- BatchScan ice");
    EveryKind.check(spark);
    System.out.println("Iceberg agrees");
  }

  private static void checkComet(SparkSession spark, String files) {
    spark.sql(EveryKind.ROWS).write().parquet(files);
    spark.read().parquet(files).createOrReplaceTempView("t");
    for (Pair pair : NATIVE) {
      assertThat(pair.check(spark))
          .contains("for_comet(")
          .doesNotContainPattern("(?<!Comet)(Project|Filter|HashAggregate)[ (]");
    }
    EveryKind.check(spark);
    System.out.println("Comet agrees");
  }
}
