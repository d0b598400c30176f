package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.examples.Words;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Values of every type come out as they went in. */
class ValuesTest {
  private static final String WIDE =
      """
      SELECT true flag, -1Y tiny, -2S small, -1.5F real, text, 'HIGH' level, X'00FF01' bytes, -123.45 narrow,
        -1234567890123456789012345.67891 broad, DATE'1582-10-09' day, TIMESTAMP'1969-12-31 23:59:59.999999Z' instant,
        TIMESTAMP_NTZ'2024-03-10 02:30:00' local, INTERVAL '-1 02:03:04' DAY TO SECOND span, INTERVAL '-1-2' YEAR TO MONTH months,
        map('k', named_struct('name', text, 'scores', array(1, NULL))) nested, named_struct('name', text, 'scores', array(3)) inner
      FROM VALUES (''), ('eight by'), ('é😀'), (repeat('long ', 2000)) AS t(text)
      UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
      """;

  private final SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "3");

  @Test
  void recordsAndBatchesKeepEveryType() {
    TestSpark.parquetView(spark, "t", WIDE);
    List<Object> expected = Results.rows(spark.table("t"));
    for (String call :
        List.of(
            "same_rows(TABLE(t))",
            "same_batches(TABLE(t))",
            "same_groups(TABLE(t) PARTITION BY text)")) {
      Dataset<Row> result = spark.sql("SELECT * FROM " + call);
      assertThat(result.schema().catalogString())
          .isEqualTo(spark.table("t").schema().catalogString());
      assertThat(Results.rows(result)).containsExactlyInAnyOrderElementsOf(expected);
    }
    assertThat(Results.rows(spark.sql("SELECT t.* FROM t, LATERAL same_text(t.text)")))
        .isEqualTo(expected);
  }

  @Test
  void stringsAreRightAcrossDictionaries() {
    String folder = TestSpark.newFolder();
    // Each row group numbers its own 5,000 values, and the last has too many for a dictionary.
    spark
        .range(0, 90_000, 1, 1)
        .selectExpr(
            "id",
            "IF(id % 7 = 0, NULL, concat('é', id DIV 30000, '-', IF(id < 60000, id % 5000, id))) sensor_id",
            "30D temp_c")
        .write()
        .option("maxRecordsPerFile", 30_000)
        .parquet(folder);
    spark.conf().set("spark.sql.files.minPartitionNum", "1");
    for (String offHeap : List.of("false", "true")) {
      spark.conf().set("spark.sql.columnVector.offheap.enabled", offHeap);
      spark.read().parquet(folder).createOrReplaceTempView("t");
      assertThat(
              rows(
                  spark,
                  "SELECT count(*) FROM t, LATERAL same_text(sensor_id) WHERE text <=> sensor_id"))
          .containsExactly("90000");
      assertThat(rows(spark, "SELECT sensor_id FROM hot_readings(TABLE(t), 0)"))
          .isEqualTo(rows(spark, "SELECT sensor_id FROM t"));
    }
  }

  @Test
  void batchesKeepCollations() {
    assertThat(
            rows(
                spark,
                "SELECT count(DISTINCT s) FROM same_batches(TABLE(SELECT col1 COLLATE UTF8_LCASE s FROM VALUES ('a'), ('A')))"))
        .containsExactly("1");
  }

  @Test
  void objectRowsAreConverted() {
    String ddl =
        "a bigint, `b c` double, d decimal(3,2), e date, f array<int>, g map<string, struct<x: boolean, y: binary>>";
    assertThat(Results.rows(spark.sql("SELECT * FROM dynamic('" + ddl + "', 0)")))
        .containsExactly(
            Results.row(
                1L,
                1.5,
                new BigDecimal("1.01"),
                LocalDate.of(2024, 2, 29),
                List.of(1, 2),
                Map.of("k", Results.row(true, null))));
  }

  @Test
  void pushedRowsAreCopiedAtOnce() {
    assertThat(rows(spark, "SELECT `values`[0] FROM reuses_buffer(3)"))
        .containsExactly("0", "1", "2");
  }

  @Property(tries = 5, seed = "4")
  void tokensAreThoseOfADirectCall(
      @ForAll @net.jqwik.api.constraints.Size(200)
          List<
                  @net.jqwik.api.constraints.Chars({'a', 'b', ' ', ' ', 'é', '語'})
                  @net.jqwik.api.constraints.StringLength(max = 80) String>
              texts) {
    List<String> direct =
        texts.stream()
            .flatMap(
                text ->
                    Words.tokenize(text)
                        .map(token -> text + ":" + token.word() + ":" + token.length()))
            .toList();
    spark.createDataset(texts, Encoders.STRING()).createOrReplaceTempView("texts");
    assertThat(rows(spark, "SELECT * FROM texts, LATERAL tokenize(value)")).isEqualTo(direct);
  }
}
