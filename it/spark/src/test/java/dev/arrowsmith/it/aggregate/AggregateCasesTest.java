package dev.arrowsmith.it.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Case;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The aggregate cases of {@code functions.json}, in every form. */
class AggregateCasesTest {
  private static final Pattern CALL = Pattern.compile("weighted_mean|min_max|mean_of|rows_seen");

  static List<Case> cases() {
    return Case.of("aggregate");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void passesInEveryForm(Case example) {
    SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "2");
    example.setUp(spark, null);
    example.check(spark, inForm(example, "primitive"));
    example.setUp(spark, "parquet");
    for (String form : Forms.ALL) {
      String plan = example.check(spark, inForm(example, form));
      if (!example.json().get("rows").isEmpty() && !example.query().contains("OVER")) {
        assertThat(plan)
            .containsPattern(
                form.equals("primitive") ? "\\*\\(\\d+\\) HashAggregate" : "ObjectHashAggregate");
      }
    }
    example.check(TestSpark.interpreted(spark), inForm(example, "primitive"));
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  private static String inForm(Case example, String form) {
    return CALL.matcher(example.query()).replaceAll(call -> Forms.name(call.group(), form));
  }
}
