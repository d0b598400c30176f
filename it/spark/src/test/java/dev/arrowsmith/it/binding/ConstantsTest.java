package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Whatever has one value for a whole query is a constant, to every kind of function. */
class ConstantsTest {
  private final SparkSession spark = TestSpark.session();

  private List<Object> rows(String query) {
    return Results.rows(spark.sql(query));
  }

  @Test
  void whatTheOptimizerFillsInIsConstant() {
    spark.sql("DECLARE mark = '!'");
    String constant = "concat(current_user(), current_timezone(), nullif(1, 2), mark)";
    String value = spark.sql("SELECT " + constant).first().getString(0);
    assertThat(
            rows(
                """
                SELECT given_suffix('a', %1$s), given_to_group(id, %1$s) OVER (),
                  (SELECT given_to_group(id, %1$s) FROM range(2)), t.text, v.text
                FROM range(1), given_to_table(%1$s) t, given_to_table(mark) v
                """
                    .formatted(constant)))
        .containsExactly(row("a" + value, value + 1, value + 2, value, "!"));
  }

  @Test
  void anAggregateReadsSpecialDatesAsAScalarFunctionDoes() {
    spark.conf().set(TestSpark.ANSI, "false");
    // Spark reads the clock anew for 'today', so midnight may fall between the two.
    assertThat(rows("SELECT datediff(given_day(id, 'today'), current_date()) FROM range(2)"))
        .singleElement()
        .isIn(row(0), row(1));
  }

  @Test
  void aSqlFunctionPassesOnItsParameters() {
    spark.sql("CREATE TEMPORARY FUNCTION marked(s STRING, m STRING) RETURN given_suffix(s, m)");
    spark.sql("CREATE TEMPORARY FUNCTION twice_marked(m STRING) RETURN marked(m, m || m)");
    spark.sql(
        "CREATE TEMPORARY FUNCTION moved(n INT) RETURNS TABLE(x BIGINT)"
            + " RETURN SELECT given_offset(id, n) FROM range(1)");
    spark.sql(
        "CREATE TEMPORARY FUNCTION largest(n INT)"
            + " RETURN (SELECT count(*) FROM range(4) WHERE given_offset(id, n) > 7)");
    assertThat(rows("SELECT marked(x, '!'), twice_marked('?'), largest(6) FROM moved(5)"))
        .containsExactly(row("5!", "???", 2L));
    assertThat(rows("SELECT marked(max(marked('a', string(id))), '!') FROM range(0, 2, 1, 1)"))
        .containsExactly(row("a1!"));
  }

  @Test
  void aConstantThatIsAlsoAGroupingColumnIsRolledUp() {
    assertThat(
            rows(
                "SELECT given_suffix(string(id), 'x'), given_offset(id, 7L) FROM range(1)"
                    + " GROUP BY ROLLUP(id, 'x', 7L)"))
        .containsExactlyInAnyOrder(
            row("0x", 7L), row("0x", null), row(null, null), row(null, null));
  }

  @Test
  void aConstantFailsOnlyWhenARowReachesItsCall() {
    String guarded =
        "SELECT CASE WHEN id > %1$s THEN echo_const(id, 1 DIV 0) END,"
            + " CASE WHEN id > %1$s THEN given_offset(id, 1 DIV 0) END FROM range(0, 2, 1, 1)";
    assertThat(rows(guarded.formatted(100))).containsExactly(row(null, null), row(null, null));
    assertThatThrownBy(() -> rows(guarded.formatted(0))).hasMessageContaining("DIVIDE_BY_ZERO");
    String grouped =
        "SELECT CASE WHEN count(*) > 0 THEN given_day(id, date_from_unix_date(int(1 DIV 0))) END"
            + " FROM range(0, 2, 1, 1) WHERE id > %s";
    assertThat(rows(grouped.formatted(100))).containsExactly(row((Object) null));
    assertThatThrownBy(() -> rows(grouped.formatted(0))).hasMessageContaining("DIVIDE_BY_ZERO");
  }

  @Test
  void aNullConstantDoesNotHideAnotherArgumentsFailure() {
    assertThatThrownBy(() -> rows("SELECT echo_const(1 DIV id, NULL) FROM range(1)"))
        .hasMessageContaining("DIVIDE_BY_ZERO");
  }
}
