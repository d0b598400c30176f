package dev.arrowsmith.tools.input;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Values to try for each type, as SQL. */
public final class Literals {
  private Literals() {}

  /** Harmless values, simplest first. Sums and products of the numbers are exact. */
  public static List<String> ordinary(Shape shape) {
    if (!shape.choices().isEmpty()) {
      return shape.choices().stream().map(name -> sql(name, DataTypes.StringType)).toList();
    }
    return cast(
        shape,
        switch (shape.sql().kind()) {
          case BOOLEAN -> List.of("true", "false");
          case TINYINT, SMALLINT, INT, BIGINT -> List.of("1", "2", "5", "0", "-3", "40");
          case FLOAT, DOUBLE, DECIMAL -> List.of("1", "2", "5.5", "0", "-3", "0.25");
          case STRING, LARGE_STRING, BINARY, LARGE_BINARY ->
              List.of("'a'", "'b c'", "'12'", "''", "'Zoë, ß'", "'b'");
          case DATE -> List.of("'2024-01-01'", "'2024-02-29'", "'1970-01-01'", "'1969-12-31'");
          case TIMESTAMP, TIMESTAMP_NTZ ->
              List.of("'2024-01-01'", "'2024-02-29 12:30:45.123456'", "'1970-01-01'");
          case DAY_TIME_INTERVAL -> intervals("SECOND", "1", "90000", "0", "-0.000001");
          case YEAR_MONTH_INTERVAL -> intervals("MONTH", "1", "14", "0", "-1");
          case ARRAY, MAP, STRUCT -> nested(shape, Literals::ordinary);
        });
  }

  /** NULL, and the values at which code tends to break. */
  public static List<String> edges(Shape shape) {
    List<String> edges = new ArrayList<>(List.of("NULL"));
    if (shape.choices().isEmpty()) {
      edges.addAll(extremes(shape));
    }
    return cast(shape, edges);
  }

  private static List<String> extremes(Shape shape) {
    return switch (shape.sql().kind()) {
      case BOOLEAN -> List.of();
      case TINYINT -> List.of("-1", "127", "-128");
      case SMALLINT -> List.of("-1", "32767", "-32768");
      case INT -> List.of("-1", "2147483647", "-2147483648");
      case BIGINT -> List.of("-1", "9223372036854775807", "-9223372036854775808");
      case FLOAT -> fractions(Float.MIN_VALUE, Float.MAX_VALUE);
      case DOUBLE -> fractions(Double.MIN_VALUE, Double.MAX_VALUE);
      case DECIMAL -> {
        DecimalType type = (DecimalType) shape.sparkType();
        String largest = "9".repeat(type.precision()) + "e-" + type.scale();
        yield List.of("'1e-" + type.scale() + "'", "'" + largest + "'", "'-" + largest + "'");
      }
      case STRING, LARGE_STRING ->
          List.of(
              "' '",
              "'\\t\\n'",
              "'a\\u0000b'",
              "'\\U0001F600'",
              "'İ'",
              "'-1'",
              "repeat('xy', 600)");
      case BINARY, LARGE_BINARY -> List.of("X'00'", "X'FF80'", "repeat('xy', 600)");
      case DATE -> List.of("'0001-01-01'", "'1582-10-09'", "'9999-12-31'");
      case TIMESTAMP, TIMESTAMP_NTZ ->
          List.of(
              "'0001-01-01'",
              "'1969-12-31 23:59:59.999999'",
              "'2024-03-10 02:30:00'",
              "'9999-12-31 23:59:59.999999'");
      case DAY_TIME_INTERVAL -> intervals("DAY", "106751991", "-106751991");
      case YEAR_MONTH_INTERVAL -> intervals("MONTH", "2147483647", "-2147483647");
      case ARRAY, MAP, STRUCT -> nested(shape, Literals::edges);
    };
  }

  private static List<String> fractions(Number least, Number most) {
    return Stream.of("-0.0", "NaN", "Infinity", "-Infinity", least, most, "-" + most)
        .map(value -> "'" + value + "'")
        .toList();
  }

  private static List<String> intervals(String unit, String... amounts) {
    return Stream.of(amounts).map(amount -> "INTERVAL '" + amount + "' " + unit).toList();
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
