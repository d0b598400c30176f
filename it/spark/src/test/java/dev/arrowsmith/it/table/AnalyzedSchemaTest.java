package dev.arrowsmith.it.table;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.Analysis;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** A schema from {@code analyze} gets the errors that {@code @SqlType} gets. */
class AnalyzedSchemaTest {
  private final SparkSession spark = TestSpark.session();

  @ArrowUdtf
  static final class TwinFields {
    static Analysis analyze() {
      Field a = Field.nullable("a", ArrowType.Bool.INSTANCE);
      return Analysis.of(
          new Schema(
              List.of(
                  new Field("s", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(a, a)))));
    }

    List<Object[]> eval() {
      return List.of();
    }
  }

  private void assertRefused(String call, String cause) {
    assertThatThrownBy(() -> spark.sql("SELECT * FROM " + call))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void unusableSchemasAreRefusedAtAnalysis() {
    assertRefused("dynamic('s struct<a:int,a:int>', 0)", "the field a appears twice");
    assertRefused("dynamic('a int, A int', 0)", "the field A appears twice");
    assertRefused("twin_fields()", "the field a appears twice");
    assertRefused("dynamic('m map<map<int,int>,int>', 0)", "a map key cannot contain a map");
    assertRefused("dynamic('a ' || repeat('array<', 9999), 0)", "nested over 64 deep");
  }
}
