package dev.arrowsmith.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A query for each kind of function over the view {@code t}, beside built-ins that equal it. */
public final class EveryKind {
  /** The rows of {@code t}. */
  public static final String ROWS =
      "SELECT id, id % 3 k, concat('w', id % 20, ' x') s FROM range(0, 300, 1, 2)";

  public static final Pair SCALARS =
      new Pair(
          "SELECT multiply(id, k), title_case(s), matches_pattern(s, 'w1.*'), split_clean(s) FROM t WHERE k > 0",
          "SELECT id * k, initcap(s), s LIKE 'w1%', array(s) FROM t WHERE k > 0");
  public static final Pair BATCHES =
      new Pair("SELECT s, multiply_batches(id, k) FROM t", "SELECT s, id * k FROM t");
  public static final Pair AGGREGATES =
      new Pair(
          "SELECT k, weighted_mean(id, 1), mean_of(id), min_max(id).hi FROM t GROUP BY k",
          "SELECT k, avg(id), avg(id), double(max(id)) FROM t GROUP BY k");
  public static final Pair LATERAL =
      new Pair(
          "SELECT id, word FROM t, LATERAL tokenize(s)",
          "SELECT id, explode(split(s, ' ')) FROM t");
  public static final Pair COGROUPED =
      new Pair(
          "SELECT * FROM side_counts(TABLE(SELECT k id, 1D v1 FROM t) PARTITION BY id, TABLE(SELECT 0L id, s v2 FROM t) PARTITION BY id)",
          "SELECT count(*), IF(k = 0, (SELECT count(*) FROM t), 0L) FROM t GROUP BY k");

  /** A query with our functions, and one of built-ins with the same rows. */
  public record Pair(String ours, String builtIn) {
    /** Checks the rows, and returns the plan that gave ours. */
    public String check(SparkSession spark) {
      Dataset<Row> result = spark.sql(ours);
      assertThat(Results.rows(result))
          .as(ours)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(Results.rows(spark.sql(builtIn)));
      return result.queryExecution().executedPlan().toString().split("== Initial Plan ==", 2)[0];
    }
  }

  private EveryKind() {}

  /** Checks all rows, and that the plans have our nodes. Leaves the session in its mode. */
  public static void check(SparkSession spark) {
    SCALARS.check(spark);
    assertThat(BATCHES.check(spark)).contains("ArrowKernel");
    AGGREGATES.check(spark);
    assertThat(LATERAL.check(spark)).doesNotContain("Join");
    assertThat(COGROUPED.check(spark)).contains("ArrowTableFunction");
    spark.conf().set(TestSpark.MODE, "kernel");
    assertThat(SCALARS.check(spark)).contains("ArrowKernel");
    spark.conf().unset(TestSpark.MODE);
  }
}
