package dev.arrowsmith.tools.bench;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.tools.input.Literals;
import dev.arrowsmith.tools.input.Shape;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** SQL that makes a value of any type from a number. */
final class RandomValues {
  private static final int ELEMENTS = 8;

  private RandomValues() {}

  /** One of at most {@code range} values, chosen by the SQL expression {@code seed}. */
  static String sql(Shape shape, String seed, int range) {
    String n = "(pmod(%s, %d) + 1)".formatted(seed, range);
    ValueType type = shape.sql();
    String value =
        switch (type.kind()) {
          case BOOLEAN -> n + " % 2 = 0";
          case TINYINT -> n + " % 100 + 1";
          case SMALLINT -> n + " % 30000 + 1";
          case INT, BIGINT -> n;
          case FLOAT, DOUBLE -> n + " / 1e4";
          case DECIMAL -> type.precision() == 0 ? n + " / 100" : n + " % 90 / 100";
          case STRING, LARGE_STRING, BINARY, LARGE_BINARY ->
              shape.choices().isEmpty()
                  ? "concat('some text ', " + n + ")"
                  : "array(%s)[%s %% %d]"
                      .formatted(
                          String.join(", ", Literals.ordinary(shape)), n, shape.choices().size());
          case DATE -> "date_from_unix_date(" + n + " % 20000)";
          case TIMESTAMP, TIMESTAMP_NTZ -> "timestamp_seconds(" + n + " * 1700)";
          case DAY_TIME_INTERVAL -> "INTERVAL '1' SECOND * " + n;
          case YEAR_MONTH_INTERVAL -> "INTERVAL '1' MONTH * (" + n + " % 1200)";
          case ARRAY -> listOf("array", ELEMENTS, i -> member(shape, 0, seed, i, range));
          case MAP ->
              "map(%s, %s)"
                  .formatted(member(shape, 0, seed, 0, range), member(shape, 1, seed, 1, range));
          case STRUCT ->
              listOf("struct", type.members().size(), i -> member(shape, i, seed, i, range));
        };
    return "CAST(" + value + " AS " + shape.sparkType().sql() + ")";
  }

  private static String member(Shape shape, int index, String seed, int salt, int range) {
    return sql(shape.member(index), "xxhash64(" + seed + ", " + salt + ")", range);
  }

  private static String listOf(String function, int size, IntFunction<String> part) {
    return IntStream.range(0, size).mapToObj(part).collect(joining(", ", function + "(", ")"));
  }
}
