package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.examples.VisitsSpark;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.spark.TableArgument;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A function on carried rows keeps its table's columns, as a window does. */
class CarriedTest {
  private static final String FROM_END = "from_end(TABLE(t) PARTITION BY k ORDER BY id)";
  private static final String FOLDER =
      TestSpark.write(
          TestSpark.session()
              .sql(
                  "SELECT int(id) id, id % 3 k, repeat('x', int(id)) text, named_struct('a', id, 'b', array(-id, NULL)) s, parse_json(string(id)) v FROM range(12)"),
          "parquet");

  private final SparkSession spark = TestSpark.session(TestSpark.ADAPTIVE, "false");

  @BeforeEach
  void defineViews() {
    spark.read().parquet(FOLDER).createOrReplaceTempView("t");
    spark.sql("CREATE TEMP VIEW called AS SELECT * FROM " + FROM_END);
    spark.sql(
        "CREATE TEMP VIEW twin AS SELECT *, row_number() OVER (PARTITION BY k ORDER BY id DESC) place, '#' || id label FROM t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FROM_END,
        "from_end_streamed(TABLE(t) PARTITION BY k + 1 ORDER BY -id DESC)",
        "from_end_analyzed(TABLE(t))"
      })
  void everyFormKeepsRowsUntilTheGroupEnds(String call) {
    spark.conf().set(TestSpark.ADAPTIVE, true);
    assertThat(rows(spark, "SELECT * FROM " + call))
        .hasSize(12)
        .hasSameElementsAs(rows(spark.table("twin")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void columnsAreUntouched(boolean interpreted) {
    StructType points = new StructType().add("p", new org.apache.spark.sql.test.ExamplePointUDT());
    Dataset<Row> input =
        (interpreted ? TestSpark.interpreted(spark) : spark)
            .createDataFrame(
                List.of(RowFactory.create(new org.apache.spark.sql.test.ExamplePoint(1, 2))),
                points)
            .crossJoin(spark.table("t"))
            .withMetadata("text", org.apache.spark.sql.types.Metadata.fromJson("{\"a\": 1}"))
            .selectExpr(
                "*",
                "k",
                "1 AS k",
                "text COLLATE UTF8_LCASE",
                "NULL",
                "make_interval(id)",
                "CAST(id AS DECIMAL(30, 2))",
                "map(id, struct(v, v))");
    Dataset<Row> output = CarriersSpark.unchanged(TableArgument.of(input));

    assertThat(output.schema()).isEqualTo(input.schema());
    assertThat(rows(output)).hasSize(12).isEqualTo(rows(input));
  }

  /** The table {@code #} is the call, or a window that does the same. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT count(*), max(place) FROM #                                            | id k           | 2
          SELECT s, place FROM # WHERE id > 4 AND place > 1 AND rows_in_batch(k) > 0    | id k s         | 1
          SELECT k, max(text), sum(place) FROM # GROUP BY k                             | id k text      | 1
          SELECT id, sum(place) OVER (PARTITION BY k) FROM #                            | id k           | 1
          SELECT a.text, b.place FROM # a JOIN # b ON a.place = b.place + 1 AND a.k = b.k | id k text,id k | 2
          WITH c AS (SELECT * FROM #) SELECT c.id FROM c JOIN c d ON c.id = d.place       | id k,id k      | 2
          SELECT id FROM t WHERE EXISTS (SELECT * FROM # c WHERE c.place = t.id)          | id,id k        | 1
          SELECT id, copy, place FROM row_copies(TABLE(highest_two))                          | id k           | 1
          """)
  void unusedColumnsAreNotRead(String query, String scans, int shuffles) {
    String chained =
        query.replace("highest_two", "SELECT * FROM highest(TABLE(#) PARTITION BY (k), 2)");
    Dataset<Row> result = spark.sql(chained.replace("#", "called"));

    assertThat(rows(result))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(rows(spark, chained.replace("#", "twin")));
    assertThat(scans(result)).isSubsetOf(scans.split(",")).contains(scans.split(",")[0]);
    assertThat(TestSpark.plan(result).split("- Exchange ")).hasSizeLessThanOrEqualTo(shuffles + 1);
  }

  private static List<String> scans(Dataset<Row> result) {
    return Pattern.compile("FileScan parquet \\[(.*?)]")
        .matcher(TestSpark.plan(result))
        .results()
        .map(scan -> scan.group(1).replaceAll("#\\w+,?", " ").strip())
        .toList();
  }

  @Test
  void unusedFieldsAreNotRead() {
    spark.conf().set("spark.sql.sources.useV1SourceList", "");
    // With a VARIANT among them, this source of Spark 4.1 reads all columns for any query.
    spark.conf().set("spark.sql.variant.pushVariantIntoScan", false);
    spark.read().parquet(FOLDER).createOrReplaceTempView("t");
    Dataset<Row> result = spark.sql("SELECT s.a FROM called WHERE s.a + place = 7");
    String arrays = "SELECT id, array_repeat(struct(id, k), id) a FROM t";

    assertThat(rows(result)).containsExactly("4");
    assertThat(TestSpark.plan(result))
        .contains("ReadSchema: struct<id:int,k:bigint,s:struct<a:bigint>>");
    assertThat(
            rows(
                spark,
                "SELECT a[10].k FROM highest(TABLE(" + arrays + ") WITH SINGLE PARTITION, 1)"))
        .containsExactly("2");
  }

  @Test
  void groupsStayInOrderButTheirRowsDoNot() {
    String window = "SELECT id, first(id) OVER (PARTITION BY k%s) FROM called";
    Dataset<Row> ordered = spark.sql(window.formatted(" ORDER BY id"));

    assertThat(TestSpark.plan(spark.sql(window.formatted("")))).containsOnlyOnce("Sort ");
    assertThat(rows(ordered)).contains("9:0", "10:1", "11:2");
  }

  @Test
  void rowIsEmittedAnyNumberOfTimes() {
    Dataset<Row> copies =
        spark.sql("SELECT text, copy FROM row_copies(TABLE(SELECT * FROM t LIMIT 3))");

    assertThat(rows(copies)).containsExactly("x:0", "xx:0", "xx:1");
    assertThat(TestSpark.plan(copies))
        .containsPattern("row_copies\\(.*\\), \\[text#\\d+, copy#\\d+]");
    assertThat(rows(spark, "SELECT s.b, v FROM row_copies(TABLE(t)) WHERE id = 2"))
        .containsExactly("ArraySeq(-2, null):2", "ArraySeq(-2, null):2");
    assertThat(rows(spark, "SELECT count(*) FROM unchanged(TABLE(t))")).containsExactly("12");
    assertThat(rows(spark, "SELECT id FROM highest(TABLE(t) WITH SINGLE PARTITION, 2)"))
        .containsExactly("11", "10");
    assertThat(rows(spark, "SELECT * FROM distinct_rows(TABLE(t) WITH SINGLE PARTITION)"))
        .containsExactly("12");
  }

  @Test
  void dataFrameKeepsItsColumnsAndIsCached() {
    Dataset<Row> events =
        spark.table("t").selectExpr("*", "timestamp_seconds(nullif(id * id, 0)) at").where("k = 0");
    Dataset<Row> sessions =
        VisitsSpark.sessionize(
            TableArgument.of(events).partitionBy("k").orderBy("at"), expr("INTERVAL 27 SECONDS"));
    Dataset<Row> few = sessions.select(events.col("id"), sessions.col("session"));

    assertThat(rows(few)).containsExactly("0:null", "3:1", "6:1", "9:2");
    assertThat(scans(few)).containsExactly("id k");
    Dataset<Row> cached = spark.sql("SELECT * FROM " + FROM_END).cache();
    try {
      Dataset<Row> again = spark.sql("SELECT max(place) FROM (SELECT * FROM " + FROM_END + ")");
      assertThat(rows(again)).containsExactly("4");
      assertThat(TestSpark.plan(again)).containsPattern("InMemoryTableScan \\[place#\\d+]");
      assertThat(
              cached.sameSemantics(
                  spark.sql("SELECT * FROM " + FROM_END.replace("BY id", "BY text"))))
          .isFalse();
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void valuesMayBeGenericOrBeans() {
    spark.sql("CREATE TEMP VIEW g AS SELECT id, k, struct(s.b, text) x FROM t");

    assertThat(rows(spark, "SELECT * FROM with_before(TABLE(g) PARTITION BY k ORDER BY id)"))
        .hasSameElementsAs(
            rows(spark, "SELECT *, lag(x) OVER (PARTITION BY k ORDER BY id), k FROM g"));
    assertThat(rows(spark, "SELECT id FROM row_of_least(TABLE(g) WITH SINGLE PARTITION)"))
        .containsExactly("11");
    assertThat(rows(spark, "SELECT k, twice FROM with_twice(TABLE(g)) WHERE id = 5"))
        .containsExactly("2:10");
  }

  @Test
  void nameInBothFollowsTheCaseRule() {
    String query = "SELECT * FROM row_copies(TABLE(SELECT 1 id, 2 COPY))";

    assertThatThrownBy(() -> spark.sql(query))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("Cannot call row_copies: it adds a column copy");
    spark.conf().set("spark.sql.caseSensitive", true);
    assertThat(spark.sql(query).columns()).containsExactly("id", "COPY", "copy");
    assertThat(rows(spark, "DESCRIBE FUNCTION row_copies").toString())
        .contains("-> TABLE(*, copy INT)");
  }

  @ParameterizedTest
  @CsvSource({"true, Carried.of is for tests", "false, a group that has ended"})
  void strayRowFailsTheQuery(boolean made, String message) {
    String table = "TABLE(SELECT * FROM range(0, 2, 1, 1)) PARTITION BY (id)";

    assertThat(Queries.failure(spark, "SELECT * FROM strays(" + table + ", " + made + ")"))
        .hasMessageContaining(message);
  }

  @Test
  void watermarkClosesWindowsBehindTheFunction() throws TimeoutException {
    spark.conf().set("spark.sql.shuffle.partitions", "1");
    spark
        .readStream()
        .schema(spark.table("t").schema())
        .parquet(FOLDER)
        .selectExpr("*", "timestamp_seconds(id) at")
        .withWatermark("at", "1 second")
        .createOrReplaceTempView("events");
    StreamingQuery query =
        spark
            .sql(
                "SELECT count(*), sum(copy) FROM row_copies(TABLE(events)) GROUP BY window(at, '7 seconds')")
            .writeStream()
            .outputMode("append")
            .format("memory")
            .queryName("closed_copies")
            .start();
    try {
      query.processAllAvailable();
    } finally {
      query.stop();
    }

    assertThat(rows(spark.table("closed_copies"))).containsExactly("6:2");
  }
}
