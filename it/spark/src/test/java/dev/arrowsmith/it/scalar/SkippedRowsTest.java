package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.TestSpark.column;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A function fails only on a row that Spark needs its result for. */
class SkippedRowsTest {
  private static final List<String> GUARDED =
      List.of(
          "IF(v < 0, 0, f(v))",
          "IF(v < 0, 0, f(v) + f(v) - 2)",
          "CASE WHEN v < 0 THEN 0 WHEN f(v) > 5 THEN 9 ELSE f(v) END",
          "CAST(v >= 0 AND f(v) > 1 AS INT) * 2",
          "CAST(v >= 0 AND f(v) > 1 AND f(v) < 9 AS INT) * 2",
          "CAST(NOT (v < 0 OR f(v) + f(v) > 9) AS INT) * 2",
          "coalesce(IF(v < 0, 0, NULL), f(v), f(v) + 1)",
          "coalesce(nullif(least(v, 0), 0) + f(v * v), 2) - IF(v < 0, 2, 0)",
          "coalesce(IF(v < 0, NULL, 0) + f(v), 0)",
          "transform(array(v), x -> IF(x < 0, 0, f(x)))[0]");

  @ParameterizedTest
  @CsvSource({
    "auto, strict",
    "auto, strict_text",
    "kernel, strict",
    "fused, strict",
    "auto, strict_batch"
  })
  void guardsHold(String mode, String function) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(spark, "t", "SELECT explode(array(2L, -2L, 2L)) AS v");
    String all =
        GUARDED.stream()
            .map(
                e ->
                    "CAST("
                        + e.replaceAll(
                            "\\bf\\((\\w[\\w *]*)\\)",
                            function.endsWith("text")
                                ? function + "(string($1))"
                                : function + "($1)")
                        + " AS INT)")
            .collect(joining(", "));
    List<Object> expected =
        Stream.of(2, 0, 2).<Object>map(v -> Collections.nCopies(GUARDED.size(), v)).toList();
    for (String input : List.of("t", "(SELECT /*+ REPARTITION(1) */ * FROM t)")) {
      Dataset<Row> result = spark.sql("SELECT " + all + " FROM " + input);
      assertThat(Results.rows(result)).isEqualTo(expected);
      assertThat(TestSpark.plan(result).contains("ArrowKernel"))
          .isEqualTo(mode.equals("kernel") || function.endsWith("batch"));
    }
    spark.conf().set("spark.sql.codegen.wholeStage", "false");
    assertThat(Results.rows(spark.sql("SELECT " + all + " FROM t"))).isEqualTo(expected);
    assertThat(Results.rows(TestSpark.interpreted(spark).sql("SELECT " + all + " FROM t")))
        .isEqualTo(expected);
  }

  @EveryMode
  void filtersKeepTheirOrder(String mode) {
    for (String wholeStage : List.of("true", "false")) {
      SparkSession spark =
          TestSpark.session(TestSpark.MODE, mode, "spark.sql.codegen.wholeStage", wholeStage);
      TestSpark.parquetView(spark, "t", "SELECT explode(array(3L, -1L, NULL)) AS v");
      Dataset<Row> kept = spark.table("t").filter("v >= 0");
      assertThat(column(kept.filter("strict(v) > 1"))).containsExactly(3L);
      assertThat(column(kept.filter("strict(v) > 1 AND strict(v) < 5").selectExpr("strict(v) + 1")))
          .containsExactly(4L);
      assertThat(column(kept.selectExpr("sum(strict(v))"))).containsExactly(3L);
      assertThat(column(spark.sql("SELECT sum(strict(v)) FILTER (WHERE v > 0) FROM t")))
          .containsExactly(3L);
      assertThat(column(spark.sql("SELECT first(strict(v)) FROM t"))).containsExactly(3L);
    }
  }

  @EveryMode
  void aDictionaryEntryThatOnlyDroppedRowsUseIsNotEvaluated(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(
        spark, "t", "SELECT id, IF(id % 2 = 0, '7', 'boom') AS s FROM range(0, 10000, 1, 1)");
    Dataset<Row> result = spark.sql("SELECT sum(strict_text(s)) FROM t WHERE id % 2 = 0");
    assertThat(column(result)).containsExactly(35_000L);
    assertThat(TestSpark.plan(result).contains("DictionaryCodes")).isEqualTo(mode.equals("auto"));
  }

  @ParameterizedTest
  @CsvSource({"auto, strict", "kernel, strict", "auto, strict_batch"})
  void aLimitDoesNotFailOnALaterRow(String mode, String function) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(spark, "t", "SELECT 20 - id AS v FROM range(0, 100, 1, 1)");
    spark.udf().register("plain_strict", (UDF1<Long, Long>) Samples::strict, DataTypes.LongType);
    assertThat(column(spark.sql("SELECT " + function + "(v) FROM t LIMIT 2")))
        .containsExactly(20L, 19L);
    assertThat(column(spark.sql("SELECT " + function + "(plain_strict(v)) FROM t LIMIT 21")))
        .hasSize(21);
    assertThat(
            column(
                spark.sql(
                    "SELECT "
                        + function
                        + "(w) FROM (SELECT 9 - id w FROM range(0, 99, 1, 1) WHERE plain_strict(9 - id) < 99) LIMIT 2")))
        .containsExactly(9L, 8L);
    Throwable thrown =
        catchThrowable(() -> spark.sql("SELECT " + function + "(v) FROM t LIMIT 22").collect());
    assertThat(TestSpark.causeOf(thrown, FunctionException.class))
        .hasRootCauseMessage("negative: -1");
  }

  @Test
  void readingAheadDoesNotShowInTheFileName() {
    SparkSession spark =
        TestSpark.session(
            TestSpark.MODE,
            "kernel",
            "spark.sql.files.minPartitionNum",
            "1",
            "spark.sql.files.openCostInBytes",
            "1");
    String folder = TestSpark.newFolder();
    spark.range(0, 9, 1, 3).write().csv(folder);
    Dataset<Row> files = spark.read().schema("id long").csv(folder).coalesce(1);
    Dataset<Row> result =
        files.selectExpr("strict(id)", "input_file_name()", "input_file_block_length()");
    assertThat(Results.rows(result))
        .isEqualTo(
            Results.rows(files.selectExpr("id", "input_file_name()", "input_file_block_length()")));
    assertThat(TestSpark.plan(result)).contains("ArrowKernel");
  }
}
