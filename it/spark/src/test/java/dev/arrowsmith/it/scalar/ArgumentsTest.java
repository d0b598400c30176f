package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Casts, nulls and struct fields on their way into a method. */
class ArgumentsTest {
  @EveryMode
  void aNullSkipsTheCall(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(spark, "t", "SELECT explode(array(4L, NULL)) AS v");
    Samples.CALLS.set(0);
    assertThat(column(spark.sql("SELECT inc(v) FROM t"))).containsExactly(5L, null);
    assertThat(Samples.CALLS).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void implicitCastsApply(String ansi) {
    SparkSession spark = TestSpark.session(TestSpark.ANSI, ansi);
    assertThat(
            Results.rows(
                spark.sql(
                    "SELECT half(3.0), half(3), half(3L), HALF('3'), half(NULL), same_int(3L), same_int(3BD)")))
        .containsExactly(row(1.5, 1.5, 1.5, 1.5, null, 3, 3));
    assertThat(
            Results.rows(
                spark.sql(
                    "SELECT same_doubles(array(1, 2)), same_map(map(1L, 'RED')), same_decimal(9007199254740993), same_duration(INTERVAL 1 DAY)")))
        .containsExactly(
            row(
                row(1.0, 2.0),
                Map.of(1, "RED"),
                new BigDecimal("9007199254740993.0000000000"),
                Duration.ofDays(1)));
    for (String narrowed :
        List.of(
            "same_int(id + 3000000000)", "same_ints(array(id + 3000000000))", "same_byte(128)")) {
      assertThatThrownBy(() -> spark.range(1).selectExpr(narrowed).collect())
          .hasMessageContaining("CAST_OVERFLOW");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "inc(1, 2) | inc(x BIGINT) -> BIGINT: it takes at most 1",
        "inc() | the argument x is missing",
        "inc(1.9) | inc(x BIGINT) -> BIGINT: x is DECIMAL(2,1), and BIGINT would cut it; write a CAST",
        "inc(array(1)) | x is ARRAY<INT>, not BIGINT",
        "inc(y => 1) | no parameter named y",
        "inc(1, x => 1) | x is given twice",
        "padded(text => 'a', 3) | a positional argument follows a named one",
        "same_longs(array(1D)) | value.element is DOUBLE",
        "same_date(now()) | would cut it",
        "to_polar(named_struct('x', 1, 'z', 2)) | point has no field y among [x, z]",
        "to_polar(named_struct('x', 1, 'X', 2, 'y', 3)) | more than one field x",
        "matches_pattern('a', string(id)) | pattern must be a constant",
        "matches_pattern('a', string(rand())) | pattern must be a constant"
      })
  void wrongArgumentsFailAtAnalysis(String call, String message) {
    assertThatThrownBy(() -> TestSpark.session().sql("SELECT " + call + " FROM range(1)"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(message);
  }

  @EveryMode
  void structFieldsMatchByName(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(
        spark, "t", "SELECT named_struct('extra', 0.5, 'LABEL', 'l', 'Y', 2, 'x', 1L) AS p");
    assertThat(
            Results.rows(
                spark.sql("SELECT same_point(p), shown_points(array(p, NULL)), mirror(p) FROM t")))
        .containsExactly(
            row(row(1, 2.0, "l"), "[Point[x=1, y=2.0, label=l], null]", row(2.0, 1.0)));
    spark.conf().set("spark.sql.caseSensitive", "true");
    assertThatThrownBy(() -> spark.sql("SELECT same_point(p) FROM t"))
        .hasMessageContaining("has no field y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"kernel", "fused"})
  void valuesThatJavaCannotHoldFailByName(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    TestSpark.parquetView(
        spark,
        "t",
        "SELECT array(1D, NULL) AS a, named_struct('x', double(NULL), 'y', 1D) AS p, 'secret' AS c");
    Map.of(
            "dot(a, a)",
            "a holds a NULL",
            "to_polar(p)",
            "Point.x holds a NULL",
            "same_color(c)",
            "value is not a constant of Color, which has [RED, GRÜN]")
        .forEach(
            (call, message) ->
                assertThat(
                        TestSpark.causeOf(
                            catchThrowable(() -> spark.sql("SELECT " + call + " FROM t").collect()),
                            FunctionException.class))
                    .hasMessageContaining(message)
                    .hasMessageNotContaining("secret"));
  }

  @EveryMode
  void oddStringsReadAsInAPlainUdf(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    spark.udf().register("plain", (UDF1<String, String>) text -> text, DataTypes.StringType);
    spark.sql(
        "CREATE OR REPLACE TEMP VIEW odd AS SELECT CAST(X'61FF62E282' AS STRING) AS bad, 'Ab' COLLATE UTF8_LCASE AS folded");
    String table = "chars_" + mode;
    spark.sql(
        "CREATE TABLE "
            + table
            + " (c CHAR(4), bad STRING, folded STRING COLLATE UTF8_LCASE) USING parquet");
    spark.sql("INSERT INTO " + table + " SELECT 'xy', * FROM odd");
    Dataset<Row> stored = spark.table(table);
    assertThat(
            Results.rows(
                stored.selectExpr(
                    "char_count(c)",
                    "hex(same_string(bad))",
                    "same_string(folded)",
                    "hex(bad)",
                    "folded = 'AB'")))
        .isEqualTo(
            Results.rows(
                stored.selectExpr(
                    "length(c)", "hex(plain(bad))", "plain(folded)", "'61FF62E282'", "true")));
  }

  @EveryMode
  void aMethodMayChangeItsArgument(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    assertThat(
            column(
                spark.sql("SELECT hex(flipped(IF(id < 9, X'00', X'02'))) FROM range(0, 3, 1, 1)")))
        .containsExactly("01", "01", "01");
  }
}
