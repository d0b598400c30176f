package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Out;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.BatchSink;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.TransferPair;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;

/** A {@code FieldVector} without {@code @SqlType} takes any type, and gives it to the result. */
class UntypedVectorsTest {
  private static final List<String> VALUES =
      List.of(
          "features",
          "length",
          "n",
          "CAST(n AS DECIMAL(21, 3))",
          "CAST(n AS STRING) COLLATE UTF8_LCASE",
          "INTERVAL '1' HOUR",
          "parse_json(string(n))",
          "named_struct('a', array(1, 2), 'b', map('k', n), 'c', timestamp_seconds(n))",
          "NULL");

  private final SparkSession spark = UserTypesTest.session("auto");
  private final Dataset<Row> table = spark.sql("SELECT *, hour_later(length) n FROM t");

  @ArrowUdf
  static void sameVector(FieldVector values, FieldVector unused, @Out FieldVector out) {
    TransferPair pair = values.makeTransferPair(out);
    for (int row = 0; row < out.getValueCount(); row++) {
      pair.copyValueSafe(row, row);
    }
  }

  @ArrowUdf
  static void vectorClasses(@Out VarCharVector out, FieldVector... columns) {
    String names = Stream.of(columns).map(each -> each.getMinorType().name()).collect(joining(" "));
    for (int row = 0; row < out.getValueCount(); row++) {
      out.setSafe(row, names.getBytes(UTF_8));
    }
  }

  @ArrowUdf
  static void nullElement(FieldVector values, @Out FieldVector out) {
    ((ListVector) out).startNewValue(0);
    ((ListVector) out).endValue(0, 1);
  }

  @ArrowUdaf
  static int nullsOfGroup(FieldVector values) {
    return values.getNullCount();
  }

  @ArrowUdaf
  static final class NullsSeen {
    int count;

    void add(FieldVector values) {
      count += values.getNullCount();
    }

    void merge(NullsSeen other) {
      count += other.count;
    }

    int result() {
      return count;
    }
  }

  @ArrowUdtf
  static final class VectorAsRows {
    static Analysis analyze(Field values) {
      return Analysis.of(new Schema(List.of(values)));
    }

    void eval(FieldVector values, BatchSink out) {
      out.emit(VectorSchemaRoot.of(values));
    }
  }

  private static List<DataType> types(Dataset<Row> rows) {
    return Stream.of(rows.schema().fields()).map(StructField::dataType).toList();
  }

  private Dataset<Row> each(String call) {
    return table.selectExpr(VALUES.stream().map(call::formatted).toArray(String[]::new));
  }

  @Test
  void theResultHasTheFirstArgumentsTypeAndValues() {
    Dataset<Row> given = each("%s");
    Dataset<Row> batches = each("same_vector(same_vector(%s, 'x'), n)");
    assertThat(types(batches)).isEqualTo(types(given));
    assertThat(rows(batches)).isEqualTo(rows(given));
    assertThat(TestSpark.plan(batches)).contains("ArrowKernel");
    assertThat(rows(each("transform(array(%s), x -> same_vector(x, 1))[0]")))
        .isEqualTo(rows(given));
  }

  @Test
  void varargsKeepTheirOwnTypes() {
    assertThat(TestSpark.column(table.selectExpr("vector_classes(1, n, 'a', features)")))
        .containsOnly("INT BIGINT VARCHAR STRUCT");
  }

  @Test
  void aggregatesAndTableFunctionsTakeThemToo() {
    assertThat(
            rows(
                table.selectExpr(
                    "nulls_of_group(features)",
                    "nulls_seen(parse_json(string(n)))",
                    "nulls_seen(NULL)")))
        .containsExactly(row(1, 1, 3));
    Dataset<Row> emitted = spark.sql("SELECT `values` FROM t, LATERAL vector_as_rows(features)");
    assertThat(types(emitted)).isEqualTo(types(table.select("features")));
    assertThat(rows(emitted)).isEqualTo(rows(table.select("features")));
  }

  @Test
  void whatTheTypeCannotHoldIsRefused() {
    assertThatThrownBy(() -> spark.sql("SELECT same_vector(1, make_interval(1))"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("unused holds INTERVAL");
    assertThatThrownBy(() -> spark.sql("SELECT null_element(array(1))").collect())
        .hasMessageContainingAll("null_element", "out.element, which is NOT NULL");
  }
}
