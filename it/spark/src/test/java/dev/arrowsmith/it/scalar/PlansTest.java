package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.Results.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import dev.arrowsmith.spark.Arrowsmith;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A call works wherever an expression can stand, as a plain UDF does. */
class PlansTest {
  private static final List<String> QUERIES =
      List.of(
          "SELECT f(a.v), f(b.v) FROM t a JOIN t b ON f(a.v) = b.v",
          "SELECT /*+ MERGE(a) */ a.v, b.v FROM t a LEFT JOIN t b ON f(a.v) = f(b.k) AND f(a.k + b.v) > 4",
          "SELECT a.v, b.v FROM t a JOIN t b ON a.k = b.k AND f(a.v * b.v) % 3 = 0",
          "SELECT v FROM t WHERE f(v) > (SELECT avg(f(v)) FROM t) AND f(k) IN (SELECT f(v) FROM t)",
          "SELECT f(v + (SELECT max(v) FROM t)), (SELECT sum(f(b.v)) FROM t b WHERE b.k = a.k) FROM t a",
          "SELECT f(k), f(sum(f(v))), count(DISTINCT f(v % 2)), max(f(v)) FILTER (WHERE f(k) > 1) FROM t GROUP BY k HAVING f(count(*)) > 1",
          "SELECT k, count(DISTINCT f(v)), count(DISTINCT f(k)), corr(f(v), v) > 0.5 FROM t GROUP BY ROLLUP(k)",
          "SELECT f(v), sum(f(v)) OVER (PARTITION BY f(k) ORDER BY f(-v)) FROM t",
          "SELECT f(v) FROM t ORDER BY f(-v) NULLS LAST LIMIT 3",
          "SELECT explode(array(f(v), f(k))), transform(array(v, k), x -> f(x)) FROM t DISTRIBUTE BY f(k)",
          "SELECT f(v) FROM t UNION SELECT f(f(k) * 2) FROM t");

  private static SparkSession withTable(String... settings) {
    SparkSession spark = TestSpark.session(settings);
    TestSpark.parquetView(spark, "t", "SELECT id % 3 AS k, nullif(id, 5) AS v FROM range(12)");
    spark
        .udf()
        .register("plain", (UDF1<Long, Long>) x -> x == null ? null : x + 1, DataTypes.LongType);
    return spark;
  }

  private static Dataset<Row> run(SparkSession spark, String query, String function) {
    return spark.sql(query.replaceAll("\\bf\\(", function + "("));
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void answersAreThoseOfAPlainUdf(String adaptive) {
    SparkSession spark = withTable(TestSpark.ADAPTIVE, adaptive, TestSpark.BATCH_ROWS, "5");
    for (String query : QUERIES) {
      List<Object> expected = Results.rows(run(spark, query, "plain"));
      for (String path : List.of("auto inc_slowly", "kernel inc", "auto inc_batch")) {
        spark.conf().set(TestSpark.MODE, path.split(" ")[0]);
        Dataset<Row> result = run(spark, query, path.split(" ")[1]);
        assertThat(Results.rows(result))
            .as("%s: %s", path, query)
            .containsExactlyInAnyOrderElementsOf(expected);
        if (path.endsWith("batch") || (path.startsWith("kernel") && !query.contains("JOIN"))) {
          assertThat(TestSpark.plan(result)).contains("ArrowKernel");
        }
      }
    }
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"kernel, true", "kernel, false", "auto, true", "auto, false"})
  void exchangesAreReused(String mode, String adaptive) {
    SparkSession spark =
        withTable(
            TestSpark.MODE,
            mode,
            TestSpark.ADAPTIVE,
            adaptive,
            "spark.sql.autoBroadcastJoinThreshold",
            "-1");
    String side = "(SELECT k, sum(inc_slowly(v)) AS s FROM t WHERE v > 0 GROUP BY k)";
    Dataset<Row> result =
        spark.sql("SELECT a.s + b.s FROM " + side + " a JOIN " + side + " b USING (k)");
    assertThat(TestSpark.column(result)).containsExactlyInAnyOrder(42L, 52L, 48L);
    assertThat(TestSpark.plan(result))
        .contains("ReusedExchange", mode.equals("kernel") ? "ArrowKernel" : "DictionaryCodes");
  }

  @EveryMode
  void cachesAndWritesKeepTheAnswer(String mode) {
    SparkSession spark = withTable(TestSpark.MODE, mode);
    List<Object> expected = Results.rows(spark.sql("SELECT k, plain(plain(v)) FROM t"));
    Dataset<Row> cached = spark.sql("SELECT k, inc(v) AS v FROM t").cache();
    Dataset<Row> result = cached.selectExpr("k", "inc(v) AS v");
    assertThat(Results.rows(result)).isEqualTo(expected);
    assertThat(
            spark.sql("SELECT k, inc(v) AS v FROM t").queryExecution().withCachedData().toString())
        .contains("InMemoryRelation");
    if (mode.equals("kernel")) {
      assertThat(TestSpark.plan(result))
          .containsPattern(
              "ColumnarToRow\\s+\\+- ArrowKernel .*\\s+\\+- (TableCacheQueryStage|InMemoryTableScan)");
    }
    assertThat(Results.rows(spark.read().parquet(TestSpark.write(result, "parquet"))))
        .isEqualTo(expected);
    cached.unpersist();
  }

  @ParameterizedTest
  @CsvSource({"parquet, false, parquet", "parquet, true, ''", "orc, false, orc", "orc, false, ''"})
  void columnarInputKeepsItsOtherColumns(String format, String offHeap, String oldSources) {
    SparkSession spark =
        TestSpark.session(
            TestSpark.MODE,
            "kernel",
            TestSpark.BATCH_ROWS,
            "3",
            "spark.sql.columnVector.offheap.enabled",
            offHeap,
            "spark.sql.sources.useV1SourceList",
            oldSources);
    String folder = TestSpark.newFolder();
    spark
        .sql(
            "SELECT id, nullif(9L, id * 9) AS v, array(9L, NULL) AS a, 'part' AS p FROM range(0, 10, 1, 1)")
        .write()
        .partitionBy("p")
        .format(format)
        .save(folder);
    Dataset<Row> result =
        spark
            .read()
            .format(format)
            .load(folder)
            .selectExpr("p", "inc(id)", "inc(v)", "a", "inc(a[1])", "char_count(p)");
    assertThat(Results.rows(result))
        .isEqualTo(
            LongStream.range(0, 10)
                .mapToObj(id -> row("part", id + 1, id == 1 ? null : 10L, row(9L, null), null, 4))
                .toList());
    assertThat(TestSpark.plan(result)).containsPattern("ColumnarToRow\\s+\\+- ArrowKernel");
  }

  @Test
  void aFileMayHoldANarrowerTypeThanItsColumn() {
    SparkSession spark = TestSpark.session(TestSpark.MODE, "kernel");
    String folder =
        TestSpark.write(
            spark.sql("SELECT int(id % 2) AS v, float(id) AS x FROM range(0, 4, 1, 1)"), "parquet");
    Dataset<Row> widened = spark.read().schema("v long, x double, absent long").parquet(folder);
    assertThat(
            Results.rows(widened.selectExpr("sum(inc(v))", "sum(half(x))", "count(inc(absent))")))
        .containsExactly(row(6L, 3.0, 0L));
  }

  @EveryMode
  void aStreamKeepsItsStateAcrossBatches(String mode) throws Exception {
    SparkSession spark =
        TestSpark.session(TestSpark.MODE, mode, "spark.sql.shuffle.partitions", "1");
    String folder = TestSpark.newFolder();
    spark.range(0, 6, 1, 2).write().parquet(folder);
    spark
        .readStream()
        .schema("id long")
        .option("maxFilesPerTrigger", 1)
        .parquet(folder)
        .selectExpr("sum(inc_slowly(id))", "inc_batch(sum(inc_batch(id)))")
        .writeStream()
        .format("memory")
        .queryName("totals")
        .outputMode("complete")
        .trigger(org.apache.spark.sql.streaming.Trigger.AvailableNow())
        .start()
        .awaitTermination();
    assertThat(Results.rows(spark.table("totals"))).containsExactly(row(21L, 22L));
  }

  @Test
  void aStructMayHaveAThousandLeaves(@TempDir Path folder) {
    String source =
        "package com.acme; class Wide { record Leaves(%s) {} record All(%s) {} @dev.arrowsmith.ArrowUdf static All wide(All all) { return all; } }"
            .formatted(numbered(25, "long l%s"), numbered(40, "Leaves g%s"));
    SparkSession spark = TestSpark.session();
    spark.addArtifact(UserCode.jar(folder, Map.of("Wide", source)).toString());
    Arrowsmith.register(spark);
    TestSpark.parquetView(
        spark,
        "t",
        "SELECT struct("
            + numbered(40, "g g%s")
            + ") s FROM (SELECT struct("
            + numbered(25, "id + %1$s l%1$s")
            + ") g FROM range(0, 2, 1, 1))");
    for (String mode : List.of("fused", "kernel")) {
      spark.conf().set(TestSpark.MODE, mode);
      assertThat(Results.rows(spark.sql("SELECT wide(s) FROM t")))
          .isEqualTo(Results.rows(spark.table("t")));
    }
  }

  private static String numbered(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(joining(", "));
  }

  @EveryMode
  void aQueryMayHaveFiveHundredCalls(String mode) {
    SparkSession spark = withTable(TestSpark.MODE, mode);
    String[] calls =
        IntStream.range(0, 500)
            .mapToObj(i -> "padded(string(k), " + (i + 1) + ")")
            .toArray(String[]::new);
    Row first = spark.table("t").selectExpr(calls).first();
    assertThat(IntStream.range(0, 500).map(i -> first.getString(i).length()))
        .isEqualTo(IntStream.rangeClosed(1, 500).boxed().toList());
  }
}
