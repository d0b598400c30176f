package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A call follows the types that its arguments end up with, whatever Spark took them for at first.
 */
class ChangedTypesTest {
  /** The averages are 4.5, 5.5 and 6.5, under the name of an integer column. */
  private static final String AVERAGES = "SELECT k, avg(qty) AS qty FROM o GROUP BY k ";

  private final SparkSession spark = TestSpark.session();

  private List<Object> rows(String query) {
    return Results.rows(spark.sql(query));
  }

  @BeforeEach
  void defineOrders() {
    spark.sql(
        "CREATE TEMP VIEW o AS SELECT int(id % 3) k, int(id) qty, array(id) list FROM range(0, 12, 1, 1)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "twofold(qty) = 9",
        "twofold_batch(qty) = 9",
        "renamed(qty) = 9",
        "twofold(twofold(x => qty) + 0.1D) BETWEEN 18.1 AND 18.3",
        "twofold(qty + 0.2D) > 9.3 AND twofold(k) < 1 AND twofold(sum(twofold(qty))) = 72"
      })
  void havingOnAnAliasThatHidesAColumn(String condition) {
    spark.udf().registerJava("renamed", DoublingsSpark.Twofold.class.getName(), null);
    assertThat(rows(AVERAGES + "HAVING " + condition)).containsExactly(row(0, 4.5));
  }

  @Test
  void whatSurroundsTheCallIsResolvedForItsFinalType() {
    // For an integer, Spark would make this "> 1".
    assertThat(rows("SELECT k, avg(qty) / 8 AS qty FROM o GROUP BY k HAVING twofold(qty) > 1.5"))
        .containsExactly(row(2, 0.8125));
    assertThat(
            rows(
                "SELECT k, avg(qty) AS qty FROM o GROUP BY ROLLUP(k) HAVING twofold(qty) = 11 AND k IS NULL AND count(*) > 4"))
        .containsExactly(row(null, 5.5));
  }

  @Test
  void onlyTheFinalTypeHasToFit() {
    assertThat(rows("SELECT k, sum(qty) AS list FROM o GROUP BY k HAVING echo_batch(list) = 18"))
        .containsExactly(row(0, 18L));
    assertThatThrownBy(() -> spark.sql(AVERAGES + "HAVING echo_batch(qty) > 0"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContainingAll("echo_batch(DOUBLE)", "would cut it");
  }

  @Test
  void aCallStillMatchesItsGroupingExpression() {
    String grouped = "SELECT sum(qty) total FROM o GROUP BY twofold(k) ";
    assertThat(rows(grouped + "HAVING twofold(k) > 2")).containsExactly(row(26L));
    assertThat(rows(grouped + "ORDER BY -twofold(k), sum(twofold(qty))"))
        .containsExactly(row(26L), row(22L), row(18L));
  }

  @Test
  void anArgumentThatSparkWidensLaterChoosesAgain() {
    assertThat(
            rows(
                "SELECT precision_of(nanvl(float(id), 1D)), precision_of_first(nanvl(float(id), 1D)) FROM range(2, 3) GROUP BY id"))
        .containsExactly(row("double 2.0", "double 2.0"));
  }

  @Test
  void aliasesAndUnionsGiveTheirFinalTypes() {
    assertThat(
            rows(
                """
                SELECT twofold(n) AS a, twofold(a) FROM (SELECT id AS n FROM range(1, 3) UNION ALL SELECT 0.25D)
                ORDER BY twofold(a)
                """))
        .containsExactly(row(0.5, 1.0), row(2.0, 4.0), row(4.0, 8.0));
  }

  @Test
  void recursionGivesItsFinalTypes() {
    assumeFalse(TestSpark.session().version().startsWith("4.0."), "Spark 4.0 has no recursion");
    assertThat(
            rows(
                """
                WITH RECURSIVE r(n) AS (SELECT 1L UNION ALL SELECT twofold(n) FROM r WHERE n < 2)
                SELECT twofold(n) AS a, twofold(a) FROM (SELECT n FROM r UNION ALL SELECT 0.25D)
                ORDER BY twofold(a)
                """))
        .containsExactly(row(0.5, 1.0), row(2.0, 4.0), row(4.0, 8.0));
  }
}
