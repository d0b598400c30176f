package dev.arrowsmith.it.aggregate;

import static dev.arrowsmith.it.support.Results.row;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.examples.MediansSpark;
import dev.arrowsmith.examples.WeightedMeanSpark;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Aggregates give what the equal built-in gives, wherever a query puts them. */
class QueryShapesTest {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(.*?)}");
  private static SparkSession spark;

  @BeforeAll
  static void createTable() {
    spark = TestSpark.session(TestSpark.BATCH_ROWS, "7");
    spark
        .sql(
            "SELECT id, id % 5 AS k, id % 3 AS c, CAST(nullif(id * 7 % 11, 0) AS DOUBLE) AS v"
                + " FROM range(0, 90, 1, 3)")
        .createOrReplaceTempView("t");
  }

  /** Braces hold a list of calls of {@code MEAN}, which is {@code avg}, and of {@code SEEN}. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k, {MEAN(v)}, max(v), count(*) FROM t GROUP BY k",
        "SELECT k, {MEAN(v)}, max(string(v)) FROM t GROUP BY k",
        "SELECT k, c, {MEAN(v), SEEN(v)} FROM t GROUP BY CUBE(k, c)",
        "SELECT k, {MEAN(DISTINCT v), MEAN(v)}, sum(v) FROM t GROUP BY k",
        "SELECT k, {MEAN(DISTINCT v), MEAN(DISTINCT c) FILTER (WHERE id > 80), SEEN(v)} FROM t GROUP BY k",
        "SELECT {SEEN(v), MEAN(DISTINCT v)}, count(DISTINCT c) FROM t WHERE id < 0",
        "SELECT k, {MEAN(v) FILTER (WHERE c = 1), SEEN(v) FILTER (WHERE false)} FROM t GROUP BY k",
        "SELECT id, {(SELECT SEEN(v) FROM t WHERE t.k = r.id)} FROM range(3, 7) r",
        "SELECT id, {MEAN(v) OVER (PARTITION BY k ORDER BY id), SEEN(v) OVER (ORDER BY id ROWS"
            + " BETWEEN 3 FOLLOWING AND 5 FOLLOWING)} FROM t"
      })
  void equalsTheBuiltIn(String template) {
    for (List<String> forms : List.of(Forms.ALL.subList(0, 1), Forms.ALL.subList(1, 5))) {
      String ours =
          expand(
              template,
              forms,
              (calls, form) ->
                  calls
                      .replace("MEAN", Forms.name("mean_of", form))
                      .replace("SEEN", "rows_seen_" + form));
      String builtIn =
          expand(
              template,
              forms,
              (calls, form) -> calls.replace("MEAN", "avg").replace("SEEN(v)", "count(id)"));
      assertThat(Results.rows(spark.sql(ours)))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(Results.rows(spark.sql(builtIn)));
    }
  }

  private static String expand(String template, List<String> forms, BinaryOperator<String> calls) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found ->
                forms.stream()
                    .map(form -> calls.apply(found.group(1), form))
                    .collect(joining(", ")));
  }

  @Test
  void pivotShowsAFunctionOnlyTheRowsOfItsColumn() {
    // With an array among the results, Spark hides the other rows by making their arguments NULL.
    RelationalGroupedDataset pivot =
        spark.table("t").groupBy("k").pivot("c", List.<Object>of(0, 1, 2));
    Column smallest = expr("smallest(id, 1)");
    Column[] ours =
        Forms.ALL.stream().map(form -> expr("rows_seen_" + form + "(v)")).toArray(Column[]::new);
    Column[] builtIn = Forms.ALL.stream().map(form -> expr("count(id)")).toArray(Column[]::new);
    assertThat(Results.rows(pivot.agg(smallest, ours)))
        .containsExactlyInAnyOrderElementsOf(
            Results.rows(pivot.agg(expr("array(min(id))"), builtIn)));
    assertThat(Results.rows(pivot.agg(WeightedMeanSpark.weightedMean(col("v"), lit(1)))))
        .containsExactlyInAnyOrderElementsOf(Results.rows(pivot.avg("v")));
  }

  @Test
  void nullResultIsNotMistakenForAnEmptyGroup() {
    String query =
        "SELECT sum_unless_negative(id - 1), count(DISTINCT k), count(DISTINCT c) FROM t";
    assertThat(Results.rows(spark.sql(query))).containsExactly(row(null, 5L, 3L));
    assertThat(Results.rows(spark.sql(query + " WHERE id < 0"))).containsExactly(row(0L, 0L, 0L));
    spark.sql(query).toDF("total", "ks", "cs").createOrReplaceGlobalTempView("spoiled");
    assertThat(Results.rows(TestSpark.session().table("global_temp.spoiled")))
        .containsExactly(row(null, 5L, 3L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT counted_adds(id) FILTER (WHERE id < 4) FROM t",
        "SELECT counted_adds(id) FROM t WHERE id < 4 GROUP BY id < 9",
        "SELECT counted_adds(id) OVER () FROM t WHERE id < 4"
      })
  void addRunsOncePerRow(String query) {
    AggregateSamples.CALLS.set(0);
    assertThat(TestSpark.column(spark.sql(query))).containsOnly(List.of(4L, 6L, 3L));
    assertThat(AggregateSamples.CALLS).hasValue(4);
  }

  @Test
  void columnsNeedNoRegistration() {
    Column mean = WeightedMeanSpark.weightedMean(col("v"), lit(2));
    Dataset<Row> table = spark.table("t");
    Dataset<Row> grouped = table.groupBy("k").agg(mean, MediansSpark.midValue(col("v")));
    assertThat(grouped.columns()).containsExactly("k", "weighted_mean(v, 2)", "mid_value(v)");
    assertThat(Results.rows(grouped))
        .containsExactlyInAnyOrderElementsOf(
            Results.rows(spark.sql("SELECT k, avg(v), median(v) FROM t GROUP BY k")));
    assertThat(Results.rows(table.select(mean, mean.plus(1))))
        .isEqualTo(Results.rows(spark.sql("SELECT avg(v), avg(v) + 1 FROM t")));
    Column running = mean.over(Window.orderBy("id"));
    assertThat(Results.rows(table.select(running, running)))
        .isEqualTo(
            Results.rows(
                spark.sql("SELECT avg(v) OVER w, avg(v) OVER w FROM t WINDOW w AS (ORDER BY id)")));
  }

  @Test
  void observedMetricsMayCallAggregates() {
    Column[] means =
        Forms.ALL.stream()
            .map(form -> expr(Forms.name("weighted_mean", form) + "(id, 1)").as(form))
            .toArray(Column[]::new);
    Dataset<Row> observed = spark.table("t").observe("means", expr("avg(id)"), means);
    assertThat(observed.collectAsList()).hasSize(90);
    assertThat(Results.plain(observed.queryExecution().observedMetrics().apply("means")))
        .isEqualTo(Collections.nCopies(1 + means.length, 44.5));
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @Test
  void scalarFunctionsMayFeedAndFollowAggregates() {
    String query =
        "SELECT k, %1$s(checked_total(%1$s(id, 2)), 3), mid_value(%1$s(id, c)) FROM t GROUP BY k";
    List<Object> expected =
        Results.rows(spark.sql("SELECT k, sum(id * 2) * 3, median(id * c) FROM t GROUP BY k"));
    for (String product : List.of("multiply", "multiply_batches")) {
      assertThat(Results.rows(spark.sql(query.formatted(product))))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void havingAndOrderByMayCallAggregates() {
    String query = "SELECT k, %1$s FROM t GROUP BY k HAVING %1$s > 5.4 ORDER BY %2$s, k";
    assertThat(Results.rows(spark.sql(query.formatted("weighted_mean(v, 1)", "mid_value(v)"))))
        .isNotEmpty()
        .isEqualTo(Results.rows(spark.sql(query.formatted("avg(v)", "median(v)"))));
  }

  @Test
  void equalAggregationsShareAnExchange() {
    SparkSession fixed = TestSpark.session(TestSpark.ADAPTIVE, "false");
    for (String call : List.of("weighted_mean(id, 1)", "mid_value(id)")) {
      String side = "SELECT id % 3, " + call + " FROM range(0, 9, 1, 2) GROUP BY 1";
      Dataset<Row> both = fixed.sql(side + " UNION ALL " + side);
      assertThat(both.collectAsList()).hasSize(6);
      assertThat(TestSpark.plan(both)).contains("ReusedExchange");
    }
  }

  @Test
  void batchQueryShufflesOnlyTheFields() {
    Dataset<Row> means = spark.sql("SELECT k, weighted_mean(v, 1) FROM t GROUP BY k");
    assertThat(TestSpark.plan(means)).containsPattern("output=\\[k#\\w+, sum#\\d+, weight#\\d+]");
  }

  @Test
  void everyFormSurvivesSpilling() {
    SparkSession spilling =
        TestSpark.session(
            "spark.sql.TungstenAggregate.testFallbackStartsAt", "2, 3",
            "spark.sql.objectHashAggregate.sortBased.fallbackThreshold", "2");
    String query = "SELECT id %% 20, %s FROM range(0, 200, 1, 2) GROUP BY 1";
    List<Object> expected = Results.rows(spilling.sql(query.formatted("avg(id)")));
    for (String form : Forms.ALL) {
      String call = Forms.name("weighted_mean", form) + "(id, 2)";
      assertThat(Results.rows(spilling.sql(query.formatted(call))))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }
}
