package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The converters of {@code @SqlConverters} are part of the function, wherever they stand. */
class ConvertersTest {
  private static SparkSession session(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    spark
        .sql(
            """
            SELECT nullif(id, 2) id, nullif(id, 2) * 1.25 price, array('', 'a:b', NULL)[id] link
            FROM range(0, 3, 1, 1)""")
        .createOrReplaceTempView("lines");
    return spark;
  }

  private static BigDecimal money(String amount) {
    return new BigDecimal(amount);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused", "kernel"})
  void theyApplyAtAnyDepthAndNeverSeeNull(String mode) {
    Dataset<Row> result =
        session(mode)
            .sql(
                """
                SELECT refund_of(price, price), lines_by_link(array(struct(price, link))),
                  host_of(link), doubled_time(id), running_cents(5, 1), with_handle(id, 10S)
                FROM lines""");

    assertThat(rows(result))
        .containsExactly(
            row(null, Map.of(), "null", 0L, 105L, 10L),
            row(
                money("-2.50"),
                Map.of("a:b", List.of(row(money("1.25"), "a:b"))),
                "a:b",
                2L,
                110L,
                11L),
            row(null, Map.of(), null, null, 115L, null));
    assertThat(Converted.OPENED).hasValue(1);
    assertThat(TestSpark.plan(result).contains("refund_of@")).isEqualTo(mode.equals("kernel"));
  }

  @Test
  void aggregatesAndTableFunctionsUseThem() {
    SparkSession spark = session("auto");
    assertThat(rows(spark.sql("SELECT dearest(price), total_money(price + 1) FROM lines")))
        .containsExactly(row(money("1.25"), money("3.25")));
    assertThat(
            rows(
                spark.sql(
                    "SELECT * FROM raise_sales(TABLE(SELECT * FROM lines WHERE id < 2) PARTITION BY (id), 0.1)")))
        .containsExactlyInAnyOrder(row(money("0.10"), null), row(money("1.36"), null));
  }

  @Test
  void theyAndBeansComposeWithTypeVariables() {
    String query =
        """
        SELECT greatest_of(array(0, 1), id, array(1)), first_entity(array(NULL, struct(price id)))
        FROM lines WHERE id IS DISTINCT FROM 0""";
    assertThat(rows(session("auto").sql(query)))
        .containsExactly(row(0L, row(money("1.25"))), row(0L, row((Object) null)));
  }

  @Test
  void aStandaloneKernelUsesThem() {
    try (RootAllocator allocator = new RootAllocator();
        BigIntVector millis = new BigIntVector("millis", allocator)) {
      millis.setSafe(0, 21);
      millis.setValueCount(2);
      try (BigIntVector doubled = ConvertedArrow.doubledTime(millis, allocator)) {
        assertThat(doubled).hasToString("[42, null]");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused", "kernel"})
  void theirFailuresAreTheFunctions(String mode) {
    SparkSession spark = session(mode);
    assertThatThrownBy(() -> spark.sql("SELECT host_of(id || ' x') FROM range(1)").collect())
        .satisfies(
            thrown ->
                assertThat(TestSpark.causeOf(thrown, FunctionException.class))
                    .hasMessage(
                        "Function host_of (%s.fromSql) threw java.net.URISyntaxException while converting link",
                        Converted.Others.class.getName())
                    .hasCauseInstanceOf(URISyntaxException.class));
    assertThatThrownBy(() -> spark.sql("SELECT two_sales(id + 1) FROM range(1)").collect())
        .hasMessageContaining("two keys of a returned map are equal in SQL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          refund_of      | PURE (proved)
          doubled_time   | PURE (proved)
          length_or_one  | PURE (proved)
          unique_tags    | PURE (proved)
          day_later      | PURE (proved)
          older_patient  | PURE (proved)
          ticket_number  | Others.issued
          running_cents  | not proved pure
          throw_dice     | VOLATILE (inferred)
          tainted_flag   | Not folded, because the static initializer of Converted$Environment
          stamped_bean   | System.nanoTime()
          counted_bean   | Counting.calls
          boxed_counter  | Counting.calls
          """)
  void theyAndTheMembersOfBeansCountForPurity(String function, String verdict) {
    Dataset<Row> described = TestSpark.session().sql("DESCRIBE FUNCTION EXTENDED " + function);
    assertThat(rows(described).toString()).contains(verdict);
  }
}
