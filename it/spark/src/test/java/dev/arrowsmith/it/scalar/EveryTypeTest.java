package dev.arrowsmith.it.scalar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.JavaValues;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Both paths give what a direct call gives, for every type. */
class EveryTypeTest {
  private static final int ROWS = 70;
  private static final int FUNCTIONS_PER_QUERY = 10;

  private static final List<Method> METHODS =
      Stream.of(EveryType.class.getDeclaredMethods())
          .filter(method -> method.getName().matches("(same|shown).*"))
          .sorted(Comparator.comparing(Method::getName))
          .toList();

  /** The function whose result type is each printing function's argument type. */
  private static final Map<String, String> TYPE_SOURCES =
      Map.of(
          "shown_leaves",
          "same_leaves(NULL)",
          "shown_points",
          "array(same_point(NULL))",
          "shown_view",
          "''");

  private static final Set<String> COPIED =
      Set.of(
          "boolean",
          "byte",
          "short",
          "int",
          "long",
          "float",
          "double",
          "string",
          "binary",
          "date",
          "instant",
          "date_time",
          "duration",
          "period",
          "decimal",
          "strings",
          "map",
          "all");

  @Provide
  Arbitrary<List<List<Object>>> table() {
    List<Arbitrary<Object>> columns =
        METHODS.stream()
            .map(
                m -> JavaValues.of(m.getGenericParameterTypes()[0], null, Map.of()).injectNull(0.1))
            .toList();
    return Combinators.combine(columns).<List<Object>>as(ArrayList::new).list().ofSize(ROWS);
  }

  @Property(
      tries = 2,
      seed = "20260101",
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void bothPathsMatchADirectCall(@ForAll("table") List<List<Object>> table) {
    SparkSession spark =
        TestSpark.session(
            TestSpark.BATCH_ROWS, "67", "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    StructType schema =
        spark
            .sql(
                METHODS.stream()
                    .map(
                        m ->
                            TYPE_SOURCES.getOrDefault(sqlName(m), sqlName(m) + "(NULL)")
                                + " AS "
                                + sqlName(m))
                    .collect(joining(", ", "SELECT ", "")))
            .schema()
            .asNullable();
    List<Row> rows =
        table.stream()
            .map(row -> RowFactory.create(row.stream().map(JavaValues::external).toArray()))
            .toList();
    Dataset<Row> local = spark.createDataFrame(rows, schema);
    String parquet = TestSpark.write(local, "parquet");
    for (int first = 0; first < METHODS.size(); first += FUNCTIONS_PER_QUERY) {
      List<Method> methods =
          METHODS.subList(first, Math.min(METHODS.size(), first + FUNCTIONS_PER_QUERY));
      List<Object> expected =
          table.stream()
              .<Object>map(row -> methods.stream().map(m -> directCall(m, row)).toList())
              .toList();
      String[] calls =
          methods.stream().map(m -> "%1$s(%1$s)".formatted(sqlName(m))).toArray(String[]::new);
      assertThat(Results.rows(local.selectExpr(calls))).as("interpreted").isEqualTo(expected);
      for (String mode : List.of("fused", "kernel", "auto")) {
        spark.conf().set(TestSpark.MODE, mode);
        Dataset<Row> result = spark.read().parquet(parquet).selectExpr(calls);
        assertThat(Results.rows(result)).as(mode).isEqualTo(expected);
        assertThat(TestSpark.plan(result).contains("ArrowKernel")).isEqualTo(mode.equals("kernel"));
      }
    }
    assertBatchesKeepValues(spark.read().parquet(parquet));
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  /** The inner call's batches are short at first, so the outer one gets slices of them. */
  private static void assertBatchesKeepValues(Dataset<Row> stored) {
    List<String> columns = COPIED.stream().sorted().map(name -> "same_" + name).toList();
    List<Object> expected = Results.rows(stored.selectExpr(columns.toArray(String[]::new)));
    for (Dataset<Row> input : List.of(stored, stored.repartition(1))) {
      Dataset<Row> result =
          input.selectExpr(
              columns.stream().map(c -> "copied(copied(" + c + "))").toArray(String[]::new));
      assertThat(Results.rows(result)).isEqualTo(expected);
      assertThat(TestSpark.plan(result)).contains("copied(copied@");
    }
    stored.sparkSession().conf().set(TestSpark.MODE, "kernel");
    assertThat(
            Results.rows(
                stored.selectExpr(
                    "copied_large(same_string)",
                    "copied(same_all(same_all))",
                    "same_all(copied(same_all))")))
        .isEqualTo(Results.rows(stored.select("same_string", "same_all", "same_all")));
  }

  private static Object directCall(Method method, List<Object> row) {
    Object argument = row.get(METHODS.indexOf(method));
    boolean skipped =
        argument == null
            && !method.getAnnotatedParameterTypes()[0].isAnnotationPresent(Nullable.class);
    return skipped
        ? null
        : Results.plain(
            JavaValues.external(JavaValues.unchecked(() -> method.invoke(null, argument))));
  }

  private static String sqlName(Method method) {
    return method.getName().replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }
}
