package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.Results.row;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.spark.Arrowsmith;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;

/** Overloads, varargs, defaults and named arguments, by each way of calling. */
class OverloadsTest {
  @Test
  void theNarrowestWideningWins() {
    assertThat(
            Results.rows(
                TestSpark.session()
                    .sql(
                        "SELECT kind_of(1Y), kind_of(1), kind_of(1L), kind_of(1F), kind_of(1.0), kind_of('1'), kind_of(1L, 1D), kind_of(1.5, 1)")))
        .containsExactly(
            row("int", "int", "long", "float", "double", "string", "long, double", "double, long"));
  }

  @Test
  void aTieIsAnAnalysisError() {
    assertThatThrownBy(() -> TestSpark.session().sql("SELECT kind_of(1, 1)"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContainingAll(
            "kind_of(INT, INT) fits several",
            "kind_of(a BIGINT, b DOUBLE)",
            "kind_of(a DOUBLE, b BIGINT)");
  }

  @EveryMode
  void varargsAndDefaultsFollowTheNullRule(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(spark, "t", "SELECT explode(array(1, NULL)) AS v");
    assertThat(
            Results.rows(
                spark.sql(
                    "SELECT total(v, 2L, '3'), total(), joined('-', 'a', string(v)), greeting(string(v)), greeting(TIMES => v, firstName => 'x') FROM t")))
        .containsExactly(
            row(6L, 0L, "a-1", "it's it's 1", "it's x"), row(null, 0L, "a-null", null, null));
  }

  @Test
  void columnsResolveAtAnalysis() {
    Dataset<Row> result =
        TestSpark.session()
            .range(1, 2)
            .select(
                OverloadedSpark.kindOf(col("id")),
                OverloadedSpark.kindOf(lit(1.5), OverloadedSpark.total(col("id"), lit(1))),
                OverloadedSpark.greeting(lit("x")),
                OverloadedSpark.greeting(lit("x"), Arrowsmith.named("times", col("id"))),
                OverloadedSpark.total(),
                functions.transform(functions.array(col("id")), x -> OverloadedSpark.total(x, x)));
    assertThat(Results.rows(result))
        .containsExactly(row("long", "double, long", "it's it's x", "it's x", 0L, row(2L)));
    assertThat(result.columns()[0]).isEqualTo("kind_of(id)");
    assertThatThrownBy(() -> result.sparkSession().range(1).select(OverloadedSpark.total(lit(1.5))))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("total(terms BIGINT...)");
  }

  @Test
  void columnsWorkInJoinsAndAggregates() {
    Dataset<Long> left = TestSpark.session().range(3);
    Dataset<Long> right = left.sparkSession().range(3);
    Dataset<Row> result =
        left.join(right, OverloadedSpark.total(left.col("id"), lit(1)).equalTo(right.col("id")))
            .groupBy(OverloadedSpark.kindOf(left.col("id")))
            .agg(
                OverloadedSpark.total(
                    functions.sum(OverloadedSpark.total(right.col("id"))), lit(10)));
    assertThat(Results.rows(result)).containsExactly(row("long", 13L));
  }

  @Test
  void anAdapterBringsAllOverloadsAndNamedArguments() {
    SparkSession spark = TestSpark.session();
    spark.udf().registerJava("hello", OverloadedSpark.Greeting1.class.getName(), null);
    spark.udf().registerJava("add_up", OverloadedSpark.Total3.class.getName(), null);
    assertThat(
            Results.rows(spark.sql("SELECT hello('x'), hello('x', times => 0), add_up(1, 2, 3)")))
        .containsExactly(row("it's it's x", "x", 6L));
  }
}
