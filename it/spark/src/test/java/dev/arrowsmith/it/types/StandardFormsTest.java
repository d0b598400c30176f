package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** UUIDs, big integers, zoned times, sets and optionals. */
class StandardFormsTest {
  private static final String ID = "123e4567-e89b-12d3-a456-426614174000";

  /** The second 02:30 of the night in which Berlin's clocks go back. */
  private static final Instant AT = Instant.parse("2024-10-27T01:30:00Z");

  private static final String ZONED = "2024-10-27T02:30+01:00[Europe/Berlin]";

  private static SparkSession session(String mode) {
    SparkSession spark = TestSpark.session("spark.sql.session.timeZone", "Europe/Berlin");
    if (mode.equals("interpreted")) {
      TestSpark.interpreted(spark);
    } else {
      spark.conf().set(TestSpark.MODE, mode);
    }
    spark
        .sql(
            """
            SELECT IF(id = 0, '%s', NULL) id, IF(id = 0, TIMESTAMP '%s', NULL) at,
              IF(id = 0, 7L, NULL) count FROM range(0, 2, 1, 1)"""
                .formatted(ID.toUpperCase(java.util.Locale.ROOT), AT))
        .createOrReplaceTempView("stamps");
    return spark;
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused", "kernel", "interpreted"})
  void scalarFunctionsTakeAndGiveThem(String mode) {
    SparkSession spark = session(mode);
    Dataset<Row> result =
        spark.sql(
            """
            SELECT next_id(id), same_ids(IF(count > 0, map(id, count), NULL)), power_of(count, 40),
              show_zoned(at, array(at), TIMESTAMP '2000-01-01'), day_later(at),
              unique_tags(array('b', id, 'a', 'b')), show_optionals(count, NULL, struct(*)),
              first_present(NULL, id), length_or_one(id),
              show_constants('p', '%s', array('y', 'x', 'y'), NULL, 3)
            FROM stamps"""
                .formatted(ID));
    spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");

    String upper = ID.toUpperCase(java.util.Locale.ROOT);
    String constants = "p " + ID + " Words[count=2, first=y] Optional.empty OptionalInt[3]";
    assertThat(rows(result))
        .containsExactly(
            row(
                "123e4567-e89b-12d3-a456-426614174001",
                Map.of(ID, new BigDecimal(7)),
                new BigDecimal(7).pow(40),
                ZONED + " 2024-10-27T02:30+01:00 Europe/Berlin",
                AT.plusSeconds(86_400),
                row("b", upper, "a"),
                "OptionalInt[7] OptionalDouble.empty Stamp[id=%s, at=Optional[%s], count=OptionalLong[7]]"
                    .formatted(ID, ZONED),
                upper,
                null,
                constants),
            row(
                null,
                null,
                null,
                null,
                null,
                row("b", null, "a"),
                "OptionalInt.empty OptionalDouble.empty Stamp[id=null, at=Optional.empty, count=OptionalLong.empty]",
                null,
                1,
                constants));
    assertThat(result.schema().fields()[2].dataType().sql()).isEqualTo("DECIMAL(38,0)");
    assertThat(TestSpark.plan(result).contains("next_id@")).isEqualTo(mode.equals("kernel"));
  }

  @Test
  void aggregatesTakeThemAndStateComesBackAsItWas() {
    assertThat(
            rows(
                session("auto")
                    .sql(
                        "SELECT show_group(at, '%s'), keep_forms(id, at) FROM stamps"
                            .formatted(ID))))
        .containsExactly(
            row(
                "[Optional.empty, Optional[" + ZONED + "]] 1",
                "[[%s], -%s, [Optional[%s], Optional.empty, null], %s, OptionalDouble[0.5], null]"
                    .formatted(
                        ID,
                        BigInteger.TEN.pow(50),
                        ZONED.replace("30+", "30:00.000000001+"),
                        "2024-10-27T02:30+01:00")));
  }

  @Test
  void tableFunctionsTakeAndEmitThem() {
    SparkSession spark = session("auto");
    String notes =
        """
        SELECT * FROM note_stamps(
          TABLE(SELECT *, CAST(NULL AS STRING) k FROM stamps WHERE count > 0) PARTITION BY (k), NULL)""";
    assertThat(rows(spark.sql(notes)))
        .containsExactly(
            row(
                "Optional.empty Optional[" + ZONED + "] Optional.empty",
                ID,
                BigDecimal.TEN.pow(30),
                List.of("a")));
    assertThat(rows(spark.sql("SELECT n.* FROM stamps, LATERAL loose_note(id, at, NULL) n")))
        .containsExactly(row(ID, new BigDecimal(2), AT, row((Object) null), 2));
  }

  @Test
  void badValuesAreErrorsThatSayWhere() {
    SparkSession spark = session("auto");
    Map.of(
            "next_id('1-1-1-1-1')",
            "next_id (dev.arrowsmith.it.types.Standard.nextId) failed: id is not a UUID",
            "next_id('+23e4567-e89b-12d3-a456-426614174000')",
            "id is not a UUID",
            "same_ids(map('%s', 1, upper('%1$s'), 2))".formatted(ID),
            "ids has two map keys that are equal in Java",
            "power_of(10, 38)",
            "powerOf) failed: the result overflows DECIMAL(38,0)",
            "power_of(1.5, 1)",
            "base is DECIMAL(2,1), and DECIMAL(38,0) would cut it")
        .forEach(
            (call, message) ->
                assertThatThrownBy(() -> spark.sql("SELECT " + call).collect())
                    .hasMessageContaining(message));
  }
}
