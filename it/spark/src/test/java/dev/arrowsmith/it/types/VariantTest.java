package dev.arrowsmith.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.EveryKind.Pair;
import dev.arrowsmith.it.support.TestSpark;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code Variant} is {@code VARIANT}, in every kind of function. */
class VariantTest {
  private static final String FILE =
      TestSpark.write(
          TestSpark.session("spark.sql.variant.writeShredding.enabled", "false")
              .sql(
                  "SELECT id, parse_json(IF(id % 5 = 0, NULL, to_json(named_struct('n', id, 's', repeat('x', id))))) v FROM range(40)"),
          "parquet");

  private static SparkSession session(String mode) {
    SparkSession spark =
        TestSpark.session(
            TestSpark.MODE,
            mode.replace("interpreted", "auto"),
            TestSpark.BATCH_ROWS,
            "7",
            "spark.sql.parquet.columnarReaderBatchSize",
            "9",
            "spark.sql.variant.pushVariantIntoScan",
            "false");
    spark.read().parquet(FILE).createOrReplaceTempView("t");
    return mode.equals("interpreted") ? TestSpark.interpreted(spark) : spark;
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "kernel", "interpreted"})
  void scalarFunctionsTakeAndGiveVariantsAtAnyDepth(String mode) {
    String holder =
        "named_struct('one', v, 'many', array(v, parse_json('null')), 'named', map('k', v))";
    String plan =
        new Pair(
                "SELECT to_json(same_holder(%s)), whole_field(v, 'n'), to_json(field_or(v, IF(id < 9, 's', '?'), parse_json('[1]'))), to_json(same_variants(same_variants(v))) FROM t"
                    .formatted(holder),
                "SELECT to_json(%s), variant_get(v, '$.n', 'long'), CASE WHEN id < 9 THEN to_json(variant_get(v, '$.s')) WHEN v IS NOT NULL THEN '[1]' END, to_json(v) FROM t"
                    .formatted(holder))
            .check(session(mode));
    assertThat(plan).contains("same_variants@");
    assertThat(plan.contains("same_holder@")).isEqualTo(mode.equals("kernel"));
  }

  @Test
  void aggregatesMayKeepThem() {
    new Pair(
            "SELECT transform(sorted_variants(v), x -> to_json(x)), to_json(least_variant(v)) FROM t GROUP BY id % 3",
            "SELECT sort_array(collect_list(to_json(v))), min(to_json(v)) FROM t GROUP BY id % 3")
        .check(session("auto"));
  }

  @Test
  void tableFunctionsPassThemInRowsAndInBatches() {
    new Pair(
            "SELECT to_json(v), to_json(vs) FROM analyzed_batches(TABLE(SELECT * FROM variant_cells(TABLE(t) PARTITION BY id % 2)))",
            "SELECT to_json(v), to_json(array(v)) FROM t")
        .check(session("auto"));
  }

  @Test
  void theFlattenersPathsLeadToItsValues() {
    String json = "'{\"a\":[1,{\"b c\":2.5}],\"d\":null,\"e\":{}}'";
    new Pair(
            "SELECT path, schema_of_variant(value), to_json(value) = to_json(variant_get(parse_json(%1$s), path)) FROM (SELECT * FROM flatten_json(%1$s) UNION ALL SELECT * FROM flatten_json(parse_json(%1$s)))"
                .formatted(json),
            "SELECT a, b, true FROM VALUES ('$.a[0]', 'BIGINT'), (\"$.a[1]['b c']\", 'DECIMAL(2,1)'), ('$.d', 'VOID'), ('$.e', 'OBJECT<>') v(a, b), range(2)")
        .check(session("auto"));
  }

  @Test
  void textIsNoVariantAndNeitherIsAnEmptyStruct() {
    SparkSession spark = session("auto");
    assertThatThrownBy(() -> spark.sql("SELECT whole_field('{}', 'a')"))
        .hasMessageContaining("document is STRING, not VARIANT; use parse_json");
    assertThatThrownBy(() -> spark.sql("SELECT hollow_variants(v) FROM t").collect())
        .hasMessageContainingAll("hollow_variants", "without its value or its metadata");
  }
}
