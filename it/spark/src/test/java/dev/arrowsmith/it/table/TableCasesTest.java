package dev.arrowsmith.it.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Case;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The table cases of {@code functions.json}. */
class TableCasesTest {
  static List<Case> cases() {
    return Case.of("table");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void passesWithAndWithoutAdaptiveExecution(Case example) {
    SparkSession spark = TestSpark.session();
    example.setUp(spark, null);
    example.check(spark);

    spark.conf().set(TestSpark.ADAPTIVE, "false");
    spark.conf().set(TestSpark.BATCH_ROWS, "2");
    example.setUp(spark, "parquet");
    String plan = example.check(spark);
    if (!example.failsAtAnalysis()) {
      assertThat(plan).containsPattern("ArrowLateral|ArrowTableFunction");
      assertThat(plan.contains("ArrowLateral") && plan.contains("Exchange")).as(plan).isFalse();
    }
    assertThat(TestSpark.arrowBytes()).isZero();
  }
}
