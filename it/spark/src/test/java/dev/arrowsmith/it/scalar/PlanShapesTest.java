package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call gets the joins, shuffles and pruning that a plain UDF gets. */
class PlanShapesTest {
  private static final String BROADCASTS = "spark.sql.autoBroadcastJoinThreshold";
  private static SparkSession spark;

  @BeforeAll
  static void createTables() {
    spark = Counted.session(TestSpark.ADAPTIVE, "false", "spark.sql.shuffle.partitions", "2");
    TestSpark.parquetView(
        spark,
        "t",
        "SELECT id, id % 3 AS x, concat('q', id % 2) AS s, timestamp_seconds(id) AS ts FROM range(0, 12, 1, 1)");
    String folder = TestSpark.newFolder();
    spark
        .sql("SELECT id % 3 AS k, id AS v FROM range(0, 6, 1, 1)")
        .write()
        .partitionBy("k")
        .parquet(folder);
    spark.read().schema("v long, k long").parquet(folder).createOrReplaceTempView("pt");
  }

  @BeforeEach
  void activate() {
    SparkSession.setActiveSession(spark);
    spark.conf().unset(BROADCASTS);
  }

  private static Dataset<Row> run(String query, String function) {
    return spark.sql(query.replaceAll("\\bf\\(", function + "("));
  }

  private static List<String> shape(Dataset<Row> query) {
    return java.util.regex.Pattern.compile(
            "\\w*Exchange|\\w+Join|CartesianProduct|\\bSort |dynamicpruningexpression\\(\\w")
        .matcher(TestSpark.plan(query))
        .results()
        .map(java.util.regex.MatchResult::group)
        .toList();
  }

  private static List<String> assertAsPlain(String query) {
    Dataset<Row> plain = run(query, "plain_pass");
    Dataset<Row> batch = run(query, "batch_pass");
    assertThat(shape(batch)).isEqualTo(shape(plain));
    assertThat(shape(run(query, "instance_pass"))).isEqualTo(shape(plain));
    assertThat(TestSpark.plan(batch)).contains("ArrowKernel");
    assertThat(Results.rows(batch)).containsExactlyInAnyOrderElementsOf(Results.rows(plain));
    return shape(batch);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT f(a.x), count(*) FROM t a, t b WHERE f(a.x) = b.id GROUP BY 1",
        "SELECT a.id, c.s FROM t a LEFT JOIN t b ON f(a.x) = b.id JOIN t c ON f(a.x) = c.id + 1",
        "SELECT f(y) / 2, count(*) FROM (SELECT x y FROM t a SEMI JOIN t b ON f(a.x) / 2 = b.id) GROUP BY 1",
        "WITH c AS (SELECT f(f(id)) + f(x) AS y FROM t) SELECT * FROM c a JOIN c b USING (y)",
        "WITH c AS (SELECT id FROM t a WHERE x IN (SELECT x FROM t WHERE f(id) = a.id)) SELECT * FROM c WHERE id IN (SELECT id + 1 FROM c)",
        "SELECT (SELECT max(f(id)) FROM t), (SELECT min(f(x)) FROM t)",
        "SELECT sum(id) OVER (PARTITION BY f(x) ORDER BY id) FROM (SELECT * FROM t DISTRIBUTE BY f(x))"
      })
  void aKeyIsShuffledOnce(String query) {
    spark.conf().set(BROADCASTS, "-1");
    assertAsPlain(query);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pt.k = f(t.id)", "pt.k = f(t.id) AND f(t.x) <=> pt.v"})
  void partitionsArePruned(String keys) {
    assertThat(assertAsPlain("SELECT v FROM pt JOIN t ON " + keys + " WHERE t.s = 'q1'"))
        .contains("dynamicpruningexpression(k");
  }

  @Test
  void aKeysColumnDoesNotCostABroadcast() {
    long size =
        spark
            .sql("SELECT id FROM t")
            .queryExecution()
            .optimizedPlan()
            .stats()
            .sizeInBytes()
            .toLong();
    spark.conf().set(BROADCASTS, size);
    assertThat(assertAsPlain("SELECT a.* FROM t a JOIN t b ON a.x = f(b.id)"))
        .contains("BroadcastHashJoin");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pure_pass", "batch_pass"})
  void distinctAggregatesShareTheirArgument(String function) {
    assertThat(
            Results.rows(
                run(
                    "SELECT count(DISTINCT f(id)), percentile(DISTINCT f(id), 0.5), length(listagg(DISTINCT f(id))), tally_primitive(DISTINCT f(id)) FROM t",
                    function)))
        .containsExactly(row(12L, 5.5, 14, 66L));
  }

  private static final String GUARDED =
      "SELECT max(x <> 0 AND instance_pass(x - 1) > 0), min(x <> 0 AND instance_pass(x - 1) < 1), tally_primitive(x) FROM ";

  @Test
  void guardsHoldInSessionWindows() {
    assertThat(Results.rows(spark.sql(GUARDED + "t GROUP BY session_window(ts, '5 seconds')")))
        .containsExactly(row(true, false, 12L));
  }

  @Test
  void guardsHoldInAStream() throws Exception {
    spark
        .readStream()
        .schema("x long")
        .parquet(TestSpark.write(spark.table("t"), "parquet"))
        .createOrReplaceTempView("stream");
    spark
        .sql(GUARDED + "stream")
        .writeStream()
        .format("memory")
        .queryName("guarded")
        .outputMode("complete")
        .trigger(org.apache.spark.sql.streaming.Trigger.AvailableNow())
        .start()
        .awaitTermination();
    assertThat(Results.rows(spark.table("guarded"))).containsExactly(row(true, false, 12L));
  }

  @Test
  void aRecursiveQueryMayJoinOnACall() {
    assumeTrue(!spark.version().startsWith("4.0"), "recursion is new in Spark 4.1");
    assertThat(
            TestSpark.column(
                run(
                    "WITH RECURSIVE r(n) AS (SELECT 0L UNION ALL SELECT t.id + 1 FROM r JOIN t ON f(n) = f(t.id) WHERE n < 2) SELECT * FROM r",
                    "batch_pass")))
        .containsExactlyInAnyOrder(0L, 1L, 2L);
  }

  @Test
  void aCallMayChooseThePartition() throws ReflectiveOperationException {
    assumeTrue(!spark.version().startsWith("4.0"), "repartitionById is new in Spark 4.1");
    for (String function : List.of("instance_pass", "batch_pass")) {
      Dataset<?> placed =
          (Dataset<?>)
              Dataset.class
                  .getMethod("repartitionById", int.class, Column.class)
                  .invoke(
                      spark.range(8),
                      4,
                      org.apache.spark.sql.functions.expr("int(" + function + "(id) % 4)"));
      assertThat(TestSpark.column(placed.selectExpr("spark_partition_id() = id % 4")))
          .hasSize(8)
          .containsOnly(true);
    }
  }
}
