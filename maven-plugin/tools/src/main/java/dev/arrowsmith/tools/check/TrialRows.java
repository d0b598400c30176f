package dev.arrowsmith.tools.check;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.tools.input.Literals;
import dev.arrowsmith.tools.input.TrialCall;
import dev.arrowsmith.tools.input.TrialCall.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * The rows to try a function on.
 *
 * @param ordinary harmless rows, simplest first, then the user's samples
 * @param edges rows with NULL or an extreme value
 */
record TrialRows(StructType schema, List<Row> ordinary, List<Row> edges) {
  private static final int MOST_SAMPLES = 50;
  private static final int LEAST_ORDINARY = 6;

  static TrialRows of(TrialCall call, List<Input> inputs) {
    Optional<Dataset<Row>> sample = call.sampleOf(inputs);
    List<Row> samples = sample.map(rows -> rows.takeAsList(MOST_SAMPLES)).orElse(List.of());
    if (inputs.isEmpty()) {
      return sample.isPresent()
          ? new TrialRows(sample.get().schema(), samples, List.of())
          : new TrialRows(new StructType(), List.of(RowFactory.create()), List.of());
    }
    // The size of a table function's output often follows a number, so extremes would not end.
    boolean tame = call.overload().kind() == FunctionKind.TABLE;
    List<List<Object>> plain = evaluate(call, inputs, input -> Literals.ordinary(input.shape()));
    List<List<Object>> extreme =
        evaluate(
            call,
            inputs,
            input -> {
              List<String> all = Literals.edges(input.shape());
              return tame && input.shape().sparkType() instanceof NumericType
                  ? all.subList(0, 2)
                  : all;
            });
    Set<Row> ordinary = new LinkedHashSet<>();
    for (int shift = 0; shift < 2; shift++) {
      for (int i = 0; i < LEAST_ORDINARY; i++) {
        ordinary.add(diagonal(plain, i, shift));
      }
    }
    ordinary.addAll(samples);
    // A sample is the likelier to get past the function's own checks.
    Row base = samples.isEmpty() ? ordinary.iterator().next() : samples.get(0);
    List<Row> edges = new ArrayList<>();
    for (int column = 0; column < inputs.size(); column++) {
      for (Object value : extreme.get(column)) {
        Object[] values = IntStream.range(0, base.size()).mapToObj(base::get).toArray();
        values[column] = value;
        edges.add(RowFactory.create(values));
      }
    }
    for (int i = 0; inputs.size() > 1 && i < extreme.get(0).size(); i++) {
      edges.add(diagonal(extreme, i, 0));
    }
    StructType schema = new StructType();
    for (Input input : inputs) {
      schema = schema.add(input.name(), input.shape().sparkType());
    }
    return new TrialRows(schema, List.copyOf(ordinary), edges);
  }

  static List<List<Object>> evaluate(
      TrialCall call, List<Input> inputs, Function<Input, List<String>> literals) {
    String arrays =
        inputs.stream()
            .map(input -> "array(" + String.join(", ", literals.apply(input)) + ")")
            .collect(joining(", "));
    Row values = call.spark().sql("SELECT " + arrays).head();
    return IntStream.range(0, inputs.size()).mapToObj(values::<Object>getList).toList();
  }

  private static Row diagonal(List<List<Object>> columns, int index, int shift) {
    Object[] values = new Object[columns.size()];
    Arrays.setAll(values, i -> columns.get(i).get((index + i * shift) % columns.get(i).size()));
    return RowFactory.create(values);
  }

  List<Row> all() {
    return Stream.concat(ordinary.stream(), edges.stream()).toList();
  }

  /** The value of a column as SQL. */
  String show(Row row, String column) {
    int index = schema.fieldIndex(column);
    return Answer.shortened(Literals.sql(row.get(index), schema.fields()[index].dataType()));
  }

  String show(Row row) {
    return Stream.of(schema.fieldNames()).map(c -> show(row, c)).collect(joining(", ", "(", ")"));
  }

  String show(List<Row> rows) {
    return Answer.shortened(rows.stream().map(this::show).collect(joining(", ")));
  }

  /** {@code row} with more values at its end. */
  static Row extended(Row row, Object... more) {
    return RowFactory.create(
        Stream.concat(IntStream.range(0, row.size()).mapToObj(row::get), Stream.of(more))
            .toArray());
  }

  /**
   * Defines a view that has exactly these partitions, and whose values the optimizer cannot see.
   */
  static void createView(
      SparkSession spark, String name, StructType schema, List<List<Row>> partitions) {
    spark
        .createDataFrame(
            JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(partitions, partitions.size())
                .flatMap(List::iterator),
            schema)
        .createOrReplaceTempView(name);
  }
}
