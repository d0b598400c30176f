package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.TestSpark;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** To Spark's optimizer, a call is an expression like any other. */
class OrdinaryCallsTest {
  private final SparkSession spark = TestSpark.session();

  @ParameterizedTest
  @ValueSource(strings = {"echo_instance", "echo_const", "echo_batch"})
  void aPredicateAboveACommaJoinBecomesItsKeyYetNothingRunsOnTheDriver(String function) {
    Echoes.CALLS_ON_DRIVER.set(0);
    Dataset<Row> joined =
        spark.sql(
            """
            SELECT b.y FROM (SELECT 1 + %1$s(v) x FROM VALUES (1L), (2L) t(v)) a, VALUES (3L), (4L) b(y)
            WHERE %1$s(a.x) = b.y
            """
                .formatted(function));
    assertThat(column(joined)).containsExactly(3L);
    assertThat(TestSpark.plan(joined)).contains("HashJoin");
    assertThat(Echoes.CALLS_ON_DRIVER).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo_instance", "echo_const", "echo_batch"})
  void aFilterThatDropsNullsMakesAnOuterJoinInner(String function) {
    Dataset<Row> joined =
        spark.sql(
            "SELECT a.id FROM range(3) a LEFT JOIN range(2) b ON a.id = b.id WHERE %s(int(b.id) + 1) > 1"
                .formatted(function));
    assertThat(column(joined)).containsExactly(1L);
    assertThat(TestSpark.plan(joined)).contains("Inner").doesNotContain("LeftOuter");
  }

  @Test
  void soDoesOneWithABatchCallInALambda() {
    Dataset<Row> joined =
        spark.sql(
            "SELECT a.id FROM range(3) a LEFT JOIN (SELECT id, sequence(0, id) ids FROM range(2)) b ON a.id = b.id WHERE exists(ids, x -> echo_batch(x) > 0)");
    assertThat(column(joined)).containsExactly(1L);
    assertThat(TestSpark.plan(joined)).contains("Inner").doesNotContain("LeftOuter");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo_batch      | SELECT echo_batch(id) FROM range(1)
          tally_primitive | SELECT tally_primitive(id) FROM range(1)
          tally_whole     | SELECT tally_whole(id) FROM range(1)
          given_to_table  | SELECT text FROM given_to_table('a')
          first_two       | SELECT 1 FROM first_two(TABLE(SELECT 1 v) WITH SINGLE PARTITION)
          """)
  void aPlansJsonNamesTheFunction(String function, String query) {
    // Under an alias of its own, the column's name does not give the function away.
    String aliased = query.replaceFirst(" FROM", " AS x FROM");
    assertThat(spark.sql(aliased).queryExecution().analyzed().toJSON()).contains(function);
  }
}
