package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.occurrences;
import static dev.arrowsmith.it.table.Queries.rows;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.examples.WordsSpark;
import dev.arrowsmith.it.support.TestSpark;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Functions on scalar arguments, wherever SQL lets them stand. */
class LateralTest {
  private static String docs;
  private final SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "2");

  @BeforeAll
  static void writeDocs() {
    docs =
        TestSpark.write(
            TestSpark.session()
                .sql(
                    "FROM VALUES (1, 'a bb', 2), (2, NULL, NULL), (3, '', 0), (4, 'ccc', 1), (5, 'a bb', 2) t(id, s, n) SELECT *"),
            "parquet");
  }

  @BeforeEach
  void defineView() {
    spark.read().parquet(docs).createOrReplaceTempView("t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id, word FROM t, LATERAL tokenize(s)                                    | 1:a 1:bb 4:ccc 5:a 5:bb
          SELECT id, word FROM t LATERAL VIEW tokenize(s) f                              | 1:a 1:bb 4:ccc 5:a 5:bb
          SELECT id, w FROM t LATERAL VIEW OUTER tokenize(s) f AS w, l WHERE id < 4      | 1:a 1:bb 2:null 3:null
          SELECT id, tokenize(upper(s)) FROM t WHERE id < 3                              | 1:A:1 1:BB:2
          SELECT id, w FROM t JOIN LATERAL tokenize(s) f(w, l) ON l = id                 | 1:a
          SELECT id, w FROM t LEFT JOIN LATERAL tokenize(s) f(w, l) ON true WHERE id > 2 | 3:null 4:ccc 5:a 5:bb
          SELECT id, word FROM t LEFT JOIN LATERAL tokenize(s) ON length BETWEEN id - 1 AND 3 AND length(word) BETWEEN 2 AND 3 | 1:bb 2:null 3:null 4:ccc 5:null
          SELECT id, x FROM t, LATERAL (SELECT word x FROM tokenize(s) WHERE length > n) | 4:ccc
          SELECT word, i FROM t, LATERAL tokenize(s), LATERAL count_up(length) WHERE id = 1 | a:0 bb:0 bb:1
          SELECT id, copy FROM t, LATERAL repeated(n)                                    | 1:0 1:1 4:0 5:0 5:1
          SELECT id, copy FROM t LEFT JOIN LATERAL repeated(n) ON copy > 0               | 1:1 2:null 3:null 4:null 5:1
          SELECT id, f.y FROM t, LATERAL double_y(id, n) f                               | 1:4 2:null 3:0 4:2 5:4
          SELECT id, text FROM t, LATERAL pieces(s, ' +') WHERE id = 1                   | 1:a 1:bb
          SELECT id, text FROM t LEFT JOIN LATERAL pieces(s, NULL) WHERE id = 1          | 1:null
          SELECT id, f.* FROM t, LATERAL phases(n) f WHERE id < 3                        | 1:eval:1 1:terminate:1 2:terminate:1
          SELECT f.n FROM t, LATERAL vector_total(id) f                                  | 1 1 1 1 1
          SELECT f.n FROM t, LATERAL call_number(id) f                                   | 1 2 3 4 5
          SELECT f.* FROM t, LATERAL split_columns(s, nvl(NULL, 1)) f WHERE id = 4       | ccc:null
          """)
  void runsWithNoShuffleOrJoin(String query, String expected) {
    Dataset<Row> result = spark.sql(query);
    assertThat(rows(result)).containsExactlyInAnyOrder(expected.split(" "));
    assertThat(TestSpark.plan(result)).contains("ArrowLateral").doesNotContain("Exchange", "Join");
  }

  @Test
  void runsWithoutGeneratedCode() {
    assertThat(
            rows(
                TestSpark.interpreted(spark),
                "SELECT id, word FROM t LEFT JOIN LATERAL tokenize(s) ON length > 2 WHERE id > 3"))
        .containsExactly("4:ccc", "5:null");
  }

  @Test
  void otherLateralQueriesAreLeftToSpark() {
    assertThat(rows(spark, "SELECT id, c FROM t, LATERAL (SELECT count(*) c FROM tokenize(s))"))
        .containsExactlyInAnyOrder("1:2", "2:0", "3:0", "4:1", "5:2");
    assertThat(
            rows(
                spark,
                "SELECT id, c FROM t LEFT JOIN LATERAL (SELECT 7 c FROM tokenize(s)) WHERE id IN (3, 4)"))
        .containsExactlyInAnyOrder("3:null", "4:7");
  }

  @Test
  void joinsWithItself() {
    Dataset<Row> words =
        spark.sql("SELECT id, word FROM t LEFT JOIN LATERAL tokenize(s) ON length = 2");
    assertThat(
            rows(
                words
                    .as("a")
                    .join(
                        words.as("b"),
                        org.apache.spark.sql.functions.expr("a.word = b.word AND a.id < b.id"))))
        .containsExactly("1:bb:5:bb");
  }

  @Test
  void exchangeIsSharedOnlyByJoinsOnTheSameCondition() {
    spark.conf().set(TestSpark.ADAPTIVE, "false");
    String side =
        "(SELECT int(even) e FROM range(1) LEFT JOIN LATERAL parity_of(id) ON %s DISTRIBUTE BY e)";
    String union = side + " UNION ALL " + side;
    assertThat(rows(spark, union.formatted("even", "odd"))).containsExactlyInAnyOrder("1", "null");
    assertThat(occurrences(spark.sql(union.formatted("NOT odd", "NOT odd")), "ReusedExchange"))
        .isOne();
  }

  @Test
  void cachedJoinServesOnlyItsOwnCondition() {
    String join = "SELECT id, even, odd FROM range(1) LEFT JOIN LATERAL parity_of(id) ON ";
    Dataset<Row> cached = spark.sql(join + "even").cache();
    try {
      assertThat(rows(spark, join + "odd")).containsExactly("0:null:null");
      assertThat(TestSpark.plan(spark.sql(join + "even"))).contains("InMemoryTableScan");
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void volatileFunctionIsCalledForEachRow() {
    Dataset<Row> result = spark.sql("SELECT f.n FROM range(50), LATERAL random_row(id % 2) f");
    assertThat(rows(result)).hasSize(50).doesNotHaveDuplicates();
    assertThat(result.queryExecution().analyzed().deterministic()).isFalse();
  }

  @Test
  void overloadsAreChosenByTheirArguments() {
    assertThat(rows(spark, "SELECT * FROM rows_about(1, 2, 3)")).containsExactly("3 numbers");
    assertThat(rows(spark, "SELECT * FROM rows_about(TABLE(SELECT 'x' text))"))
        .containsExactly("table of x");
  }

  @Test
  void generatedColumnIsAGenerator() {
    Dataset<Row> result =
        spark.table("t").where("id = 1").select(col("id"), WordsSpark.tokenize(col("s")));
    assertThat(result.columns()).containsExactly("id", "word", "length");
    assertThat(rows(result)).containsExactly("1:a:1", "1:bb:2");
    assertThat(occurrences(result, "ArrowLateral")).isOne();
  }

  @Test
  void isDescribed() {
    assertThat(String.join("\n", rows(spark, "DESCRIBE FUNCTION EXTENDED hot_readings")))
        .contains(
            "hot_readings(readings TABLE(sensor_id STRING, temp_c DOUBLE), threshold CONSTANT DOUBLE) -> TABLE(",
            "Reports the readings");
  }
}
