package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.types.BeanFunctions.Patient;
import dev.arrowsmith.spark.TableArgument;
import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bean stands wherever a record can. */
class BeansTest {
  private static final String ID = "123e4567-e89b-12d3-a456-426614174000";

  private static SparkSession session(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    spark
        .sql("SELECT id, 70D + id weight_kg, true insured, 'u' url FROM range(0, 2, 1, 1)")
        .createOrReplaceTempView("patients");
    return spark;
  }

  private static List<Object> patient(long id, double weightKg) {
    return row("u", BigDecimal.ONE.setScale(18), id, true, weightKg);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fused", "kernel"})
  void scalarFunctionsTakeAndGiveBeansAsSparksEncoderHasThem(String mode) {
    Dataset<Row> result =
        session(mode)
            .sql(
                """
                SELECT older_patient(older_patient(p)) older,
                  same_visit(struct('%s' ref, 1.25 cost, 'n' note, array(p, NULL) patients)) visit,
                  clamped_entity(p.id, struct(5 high, 2 low))
                FROM (SELECT struct(*) p FROM patients WHERE id = 1)"""
                    .formatted(ID));

    assertThat(rows(result))
        .containsExactly(
            row(
                patient(1, 73),
                row(new BigDecimal("1.3"), ID, "n", row(patient(1, 71), null)),
                row("#2")));
    assertThat(result.schema().apply("older").dataType().catalogString())
        .isEqualTo(Encoders.bean(Patient.class).schema().catalogString());
    assertThat(result.select("visit.*").columns())
        .containsExactly("cost", "ref", "note", "patients");
    assertThat(TestSpark.plan(result).contains("same_visit@")).isEqualTo(mode.equals("kernel"));
  }

  @Test
  void soDoAggregatesAndTableFunctions() {
    SparkSession spark = session("auto");
    assertThat(rows(spark.sql("SELECT heaviest(struct(*)) FROM weigh_again(TABLE(patients))")))
        .containsExactly(row(patient(1, 72)));
    assertThat(rows(spark.sql("SELECT id, high FROM weight_limits(TABLE(patients))")))
        .containsExactly(row(0L, 70), row(1L, 71));
  }

  @Test
  void keysMatchABeansPropertiesByName() {
    SparkSession spark = session("auto");
    String query =
        "SELECT low, high FROM same_key(TABLE(SELECT 0 id, 1 low, 9 high) PARTITION BY (%s))";
    assertThat(rows(spark.sql(query.formatted("low, high")))).containsExactly(row(1, 9));
    Dataset<Row> table = spark.sql("SELECT 0 id, 1 low, 9 high");
    assertThat(
            rows(
                BeanFunctionsSpark.sameKey(
                    TableArgument.of(table).partitionBy(table.col("low"), functions.col("high")))))
        .containsExactly(row(9, 1));
    assertThatThrownBy(() -> spark.sql(query.formatted("low, id + 1")))
        .hasMessageContaining("has no field high among");
  }

  @Test
  void errorsNameThePropertyOrItsSetter() {
    SparkSession spark = session("auto");
    String query = "SELECT older_patient(struct(1L id, %s weightKg, true insured, '' url))";
    assertThatThrownBy(() -> spark.sql(query.formatted("NULL")).collect())
        .hasMessageContaining("Patient.weightKg holds a NULL");
    assertThatThrownBy(() -> spark.sql(query.formatted("-1")).collect())
        .hasMessageContaining("Patient.setWeightKg) threw java.lang.IllegalArgumentException");
  }
}
