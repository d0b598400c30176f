package dev.arrowsmith.tools.bench;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.tools.input.LeafSamples;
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
        switch (type.kind().storage) {
          case ARRAY -> listOf("array", ELEMENTS, i -> member(shape, 0, seed, i, range));
          case MAP ->
              "map(%s, %s)"
                  .formatted(member(shape, 0, seed, 0, range), member(shape, 1, seed, 1, range));
          case STRUCT ->
              listOf("struct", type.members().size(), i -> member(shape, i, seed, i, range));
          default ->
              shape.choices().isEmpty()
                  ? LeafSamples.of(shape).random().replace("#", n)
                  : "array(%s)[%s %% %d]"
                      .formatted(
                          String.join(", ", Literals.ordinary(shape)), n, shape.choices().size());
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
