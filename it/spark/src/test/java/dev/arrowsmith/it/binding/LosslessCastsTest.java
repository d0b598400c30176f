package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** The casts that a call inserts never change a value unseen. */
class LosslessCastsTest {
  private final SparkSession spark = TestSpark.session();

  private List<Object> rows(String query) {
    return Results.rows(spark.sql(query));
  }

  @Test
  void varargsKeepEachDecimalsOwnScale() {
    spark.conf().set(TestSpark.MODE, "kernel");
    String both = "[1, 0.5]";
    assertThat(
            rows(
                """
                SELECT given_decimals(d, 0.5), given_decimals(d, 22), given_decimal_arrays(array(d), array(0.5)),
                  given_decimals_last(d, 0.5) OVER (), text
                FROM (SELECT CAST(id AS DECIMAL(38,0)) d FROM range(1, 2)), LATERAL given_decimal_rows(d, 0.5)
                """))
        .containsExactly(row(both, "[1, 22]", "[[1], [0.5]]", both, both));
  }

  @Test
  void aDoubleBeyondFloatsRangeFailsAtAnyDepth() {
    spark.conf().set(TestSpark.ANSI, "false");
    String readings = "given_readings(map('a', array(NULL, named_struct('level', %s))))";
    assertThat(
            rows(
                "SELECT given_float(id + 1.5D), given_float(double('-inf')), %s FROM range(1)"
                    .formatted(readings.formatted("id + 2D"))))
        .containsExactly(row(1.5f, Float.NEGATIVE_INFINITY, "{a=[null, Reading[level=2.0]]}"));
    for (String call : List.of("given_float(1e300D)", readings.formatted("id - 1e300D"))) {
      assertThatThrownBy(() -> rows("SELECT " + call + " FROM range(1)"))
          .hasMessageContaining("CAST_OVERFLOW");
    }
  }
}
