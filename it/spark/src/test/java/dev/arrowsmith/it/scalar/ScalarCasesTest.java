package dev.arrowsmith.it.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Case;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The scalar and batch cases of {@code functions.json}, by every path. */
class ScalarCasesTest {
  static List<Case> scalar() {
    return Case.of("scalar");
  }

  static List<Case> batch() {
    return Case.of("batch");
  }

  @ParameterizedTest
  @MethodSource("scalar")
  void rowFunctionPassesInEveryMode(Case example) {
    for (String mode : List.of("auto", "kernel", "fused")) {
      SparkSession spark = TestSpark.session(TestSpark.MODE, mode, TestSpark.BATCH_ROWS, "3");
      example.setUp(spark, null);
      example.check(spark);
      for (String format : List.of("parquet", "orc")) {
        example.setUp(spark, format);
        String plan = example.check(spark);

        if (!mode.equals("auto")) {
          assertThat(plan.contains("ArrowKernel")).as(plan).isEqualTo(mode.equals("kernel"));
        }
      }
      example.check(TestSpark.interpreted(spark));
    }
  }

  @ParameterizedTest
  @MethodSource("batch")
  void batchFunctionPassesInEveryMode(Case example) {
    for (String mode : List.of("auto", "kernel", "fused")) {
      SparkSession spark = TestSpark.session(TestSpark.MODE, mode, TestSpark.BATCH_ROWS, "3");
      example.setUp(spark, null);
      example.check(spark);
      example.setUp(spark, "parquet");
      assertThat(example.check(spark)).contains("ArrowKernel");
      example.check(TestSpark.interpreted(spark));
    }
  }
}
