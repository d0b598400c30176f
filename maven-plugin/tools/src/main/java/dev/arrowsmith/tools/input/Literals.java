package dev.arrowsmith.tools.input;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Values to try for each type, as SQL. */
public final class Literals {
  private Literals() {}

  /** Harmless values, simplest first. */
  public static List<String> ordinary(Shape shape) {
    if (!shape.choices().isEmpty()) {
      return shape.choices().stream().map(name -> sql(name, DataTypes.StringType)).toList();
    }
    return cast(
        shape,
        isNested(shape) ? nested(shape, Literals::ordinary) : LeafSamples.of(shape).ordinary());
  }

  /** NULL, and the values at which code tends to break. */
  public static List<String> edges(Shape shape) {
    List<String> edges = new ArrayList<>(List.of("NULL"));
    if (shape.choices().isEmpty()) {
      edges.addAll(
          isNested(shape) ? nested(shape, Literals::edges) : LeafSamples.of(shape).extremes());
    }
    return cast(shape, edges);
  }

  private static boolean isNested(Shape shape) {
    return shape.sql().kind().storage.isNested();
  }

  /** Containers around the values that {@code values} gives for their members. */
  private static List<String> nested(Shape shape, Function<Shape, List<String>> values) {
    List<String> nested = new ArrayList<>();
    if (shape.sql().kind() == ValueType.Kind.STRUCT) {
      List<List<String>> fields =
          IntStream.range(0, shape.sql().members().size())
              .mapToObj(i -> values.apply(shape.member(i)))
              .toList();
      for (int i = 0; i < fields.stream().mapToInt(List::size).max().orElse(1); i++) {
        int row = i;
        nested.add(
            fields.stream().map(f -> f.get(row % f.size())).collect(joining(", ", "struct(", ")")));
      }
      return nested;
    }
    String first = ordinary(shape.member(0)).get(0);
    boolean isMap = shape.sql().kind() == ValueType.Kind.MAP;
    for (String value : values.apply(shape.member(isMap ? 1 : 0))) {
      nested.add((isMap ? "map(" : "array(") + first + ", " + value + ")");
    }
    nested.add(isMap ? "map()" : "array()");
    return nested;
  }

  /** What does not fit a narrow decimal becomes NULL. */
  private static List<String> cast(Shape shape, List<String> values) {
    String cast = shape.sql().kind() == ValueType.Kind.DECIMAL ? "TRY_CAST(" : "CAST(";
    return values.stream().map(v -> cast + v + " AS " + shape.sparkType().sql() + ")").toList();
  }

  /** A collected value as SQL. */
  public static String sql(@Nullable Object value, DataType type) {
    return Literal.create(value, type).sql();
  }

  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
