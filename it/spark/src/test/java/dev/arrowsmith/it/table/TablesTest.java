package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.occurrences;
import static dev.arrowsmith.it.table.Queries.rows;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.examples.SensorsSpark;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.spark.TableArgument;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.FormattedMode$;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Table arguments: their groups, their plans and the life of an instance. */
class TablesTest {
  private static String stored;
  private final SparkSession spark = TestSpark.session(TestSpark.ADAPTIVE, "false");

  @BeforeAll
  static void writeTable() {
    stored =
        TestSpark.write(
            TestSpark.session()
                .sql("SELECT string(id % 2) k, id n, int(id) v, 'other' unread FROM range(1, 6)"),
            "parquet");
  }

  @BeforeEach
  void defineView() {
    spark.read().parquet(stored).createOrReplaceTempView("t");
    Probes.EVENTS.clear();
  }

  @Test
  void onlyDeclaredColumnsAndKeysAreRead() {
    Dataset<Row> result = spark.sql("SELECT * FROM count_rows(TABLE(t) PARTITION BY k)");
    assertThat(rows(result)).containsExactlyInAnyOrder("2", "3");
    assertThat(TestSpark.plan(result)).contains("ReadSchema: struct<k:string,n:bigint>");
  }

  @Test
  void keysAreNoColumnsOfTheBatch() {
    assertThat(
            rows(
                spark,
                "SELECT * FROM part_cols_batch(TABLE(SELECT k, v FROM t) PARTITION BY v % 2)"))
        .containsExactly("k,v", "k,v");
  }

  @Test
  void preparedInputIsNotShuffledOrSortedAgain() {
    Dataset<Row> result =
        spark.sql(
            "SELECT * FROM part_trace(TABLE(SELECT * FROM t DISTRIBUTE BY k SORT BY k, n DESC) PARTITION BY k ORDER BY n DESC)");
    assertThat(rows(result)).containsExactlyInAnyOrder("5,3,1", "4,2");
    assertThat(occurrences(result, "Exchange")).isOne();
    assertThat(occurrences(result, "Sort ")).isOne();
    assertThat(occurrences(spark.sql("SELECT * FROM batch_lengths(TABLE(t))"), "Exchange|Sort"))
        .isZero();
  }

  @Test
  void filterAndLimitStayAboveTheFunction() {
    String query =
        "SELECT running FROM running_sum(TABLE(t) WITH SINGLE PARTITION ORDER BY v) WHERE v > 3 LIMIT 1";
    assertThat(rows(spark, query)).containsExactly("10");
    assertThat(TestSpark.plan(spark.sql(query))).contains("PushedFilters: []");
  }

  @Test
  void emptyPartitionsGetNoInstance() {
    spark.conf().set("spark.sql.shuffle.partitions", "8");
    assertThat(
            rows(
                spark,
                "SELECT n FROM part_sum(TABLE(SELECT * FROM t WHERE k = '0') PARTITION BY k)"))
        .containsExactly("2");
  }

  @Test
  void signedZerosAreOneKey() {
    assertThat(
            rows(
                spark,
                "SELECT * FROM key_counts_double(TABLE(VALUES (-0.0D), (0.0D)) PARTITION BY col1, TABLE(VALUES (-0.0D)) PARTITION BY col1)"))
        .containsExactly("0.0:2:1");
  }

  @Test
  void batchesFollowTheLimitsAndNeverMixGroups() {
    spark.conf().set(TestSpark.BATCH_ROWS, "2");
    assertThat(rows(spark, "SELECT * FROM batch_lengths(TABLE(SELECT n FROM t))"))
        .containsExactly("2", "2", "1");
    assertThat(rows(spark, "SELECT * FROM batch_lengths(TABLE(t) PARTITION BY k)"))
        .containsExactlyInAnyOrder("2", "2", "1");
    assertThat(rows(spark, "SELECT * FROM whole_size(TABLE(t) PARTITION BY k)"))
        .containsExactlyInAnyOrder("2", "3");
    spark.conf().set(TestSpark.BATCH_BYTES, "1");
    assertThat(rows(spark, "SELECT * FROM batch_lengths(TABLE(t))")).containsOnly("1");
  }

  @Test
  void perTaskMakesAGroupOfEachTaskWithRows() {
    assertThat(
            rows(
                spark,
                "SELECT * FROM task_size(TABLE(SELECT * FROM range(0, 9, 1, 3) WHERE id < 5))"))
        .containsExactly("3", "2");
  }

  @Test
  void severalKeysFillARecordByPosition() {
    assertThat(rows(spark, "SELECT * FROM two_keys(TABLE(t) PARTITION BY (k, IF(v > 3, NULL, 0)))"))
        .containsExactlyInAnyOrder("0:0", "1:0", "0:null", "1:null");
  }

  @Test
  void eachGroupHasAnInstanceThatIsClosed() {
    spark.conf().set("spark.sql.shuffle.partitions", "1");
    spark
        .sql(
            "SELECT * FROM logged(TABLE(SELECT * FROM t WHERE n < 4) PARTITION BY n % 2 ORDER BY n)")
        .collect();
    assertThat(Probes.EVENTS)
        .containsExactly(
            "new",
            "eval 6",
            "terminate 0",
            "close",
            "new",
            "eval 12",
            "eval 4",
            "terminate 1",
            "close");
  }

  @Test
  void instanceIsClosedAfterAFailure() {
    assertThat(Queries.failure(spark, "SELECT * FROM logged(TABLE(SELECT 0L n) PARTITION BY n)"))
        .hasMessageContaining("logged (dev.arrowsmith.it.table.Probes$Logged.eval)")
        .hasCauseInstanceOf(ArithmeticException.class);
    assertThat(Probes.EVENTS).containsExactly("new", "close");
  }

  @Test
  void oneTableMayBeUsedManyTimes() {
    assertThat(
            rows(
                spark,
                "SELECT * FROM key_counts_bigint(TABLE(t) PARTITION BY n % 2, TABLE(t) PARTITION BY v % 3)"))
        .containsExactlyInAnyOrder("0:2:1", "1:3:2", "2:0:2");
    Dataset<Row> counts = spark.sql("SELECT * FROM count_rows(TABLE(t) PARTITION BY k)");
    Dataset<Row> pairs =
        counts.as("a").join(counts.as("b").hint("merge"), col("a.n").plus(1).equalTo(col("b.n")));
    assertThat(rows(pairs)).containsExactly("2:3");
    assertThat(occurrences(pairs, "ReusedExchange")).isOne();
    String named =
        "WITH s AS (SELECT * FROM t), c AS (SELECT * FROM count_rows(TABLE(s) PARTITION BY s.k)) ";
    assertThat(rows(spark, named + "SELECT * FROM c a, c b WHERE a.n < b.n"))
        .containsExactly("2:3");
    assertThat(rows(spark, named + "SELECT n FROM t WHERE n IN (SELECT n FROM c)"))
        .containsExactlyInAnyOrder("2", "3");
  }

  @Test
  void resultCanBeCachedExplainedAndSeenFromAnotherSession() {
    Dataset<Row> counts = spark.sql("SELECT * FROM count_rows(TABLE(t) PARTITION BY k)");
    counts.createOrReplaceGlobalTempView("counts");
    assertThat(rows(TestSpark.session(), "SELECT * FROM global_temp.counts"))
        .containsExactlyInAnyOrder("2", "3");
    assertThat(counts.queryExecution().explainString(FormattedMode$.MODULE$))
        .contains("count_rows(TABLE[n#");
    assertThat(counts.queryExecution().analyzed().toJSON()).contains("ArrowTableFunction");
    assertThat(rows(counts.cache().where("n > 2"))).containsExactly("3");
    counts.unpersist();
  }

  @Test
  void analyzeSeesSchemasAndFields() {
    assertThat(
            spark
                .sql(
                    "SELECT * FROM described(TABLE(SELECT k, array(n) a, map(v, current_date) m FROM t), 1.25)")
                .schema()
                .catalogString())
        .isEqualTo("struct<k:string,a:array<bigint>,m:map<int,date>,scale:decimal(3,2)>");
  }

  @Test
  void generatedMethodsTakeDataFrames() {
    Dataset<Row> t = spark.table("t");
    assertThat(
            rows(
                CaseFunctions_PartTraceSpark.partTrace(
                    TableArgument.of(t).partitionBy("k").orderBy(t.col("n").desc()))))
        .containsExactlyInAnyOrder("5,3,1", "4,2");
    assertThat(
            rows(
                SensorsSpark.hotReadings(
                    t.selectExpr("k sensor_id", "v * 10 temp_c"), lit(40).plus(5))))
        .containsExactly("1:122.0:CRITICAL");
    assertThat(
            rows(
                CaseFunctionsSpark.keyCountsString(
                    TableArgument.of(t).partitionBy("k"),
                    TableArgument.of(t.where("n = 1")).partitionBy(t.col("k")))))
        .containsExactlyInAnyOrder("0:2:0", "1:3:1");
    assertThat(rows(ProbesSpark.countRows(TableArgument.of(t).singlePartition())))
        .containsExactly("5");
  }

  @Test
  void planNodeHasMetrics() {
    Dataset<Row> result = spark.sql("SELECT * FROM same_groups(TABLE(t) PARTITION BY k)");
    result.collect();
    SparkPlan node =
        result
            .queryExecution()
            .executedPlan()
            .find(plan -> plan.nodeName().equals("ArrowTableFunction"))
            .get();
    assertThat(
            Stream.of("numInputRows", "numOutputRows", "numGroups", "numBatches")
                .map(name -> node.longMetric(name).value()))
        .containsExactly(5L, 5L, 2L, 4L);
    assertThat(node.longMetric("functionTime").value()).isPositive();
  }
}
