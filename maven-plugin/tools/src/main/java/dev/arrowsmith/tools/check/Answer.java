package dev.arrowsmith.tools.check;

import dev.arrowsmith.tools.ToolFailure;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * What a function gave for one input: a value made of lists and leaves, or an exception.
 *
 * <p>Public only because Spark's encoder demands it.
 */
public record Answer(@Nullable Object value, @Nullable String thrown) implements Serializable {
  private static final double DOUBLE_TOLERANCE = 1e-9;
  private static final double FLOAT_TOLERANCE = 1e-5;
  private static final int LONGEST_TEXT = 160;

  static Answer of(@Nullable Object value) {
    return new Answer(value, null);
  }

  /** A class that cannot be loaded is no answer to an input, so it ends the function's check. */
  static Answer threw(Throwable thrown) {
    if (ToolFailure.loadingFailure(thrown).isPresent()) {
      throw new IllegalStateException(thrown);
    }
    return new Answer(null, ToolFailure.explain(thrown));
  }

  /** A query that fails for any reason but the function's exception ends the check. */
  static Answer ofFailedQuery(Exception failure) {
    return threw(
        ToolFailure.functionFailure(failure).orElseThrow(() -> new IllegalStateException(failure)));
  }

  /** Turns a collected value into one that has a meaningful {@code equals}. */
  static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Row row) {
      return IntStream.range(0, row.size()).mapToObj(i -> plain(row.get(i))).toList();
    }
    if (value instanceof scala.collection.Map<?, ?> map) {
      return scala.jdk.javaapi.CollectionConverters.asJava(map).entrySet().stream()
          .map(entry -> Arrays.asList(plain(entry.getKey()), plain(entry.getValue())))
          .sorted(Comparator.comparing(Object::toString))
          .toList();
    }
    if (value instanceof scala.collection.Seq<?> items) {
      return scala.jdk.javaapi.CollectionConverters.asJava(items).stream()
          .map(Answer::plain)
          .toList();
    }
    if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    return value instanceof String text ? "'" + text + "'" : value;
  }

  /**
   * Exceptions agree by class. With {@code rounding}, fractions may differ in their last digits.
   */
  boolean agrees(Answer other, boolean rounding) {
    if (thrown != null || other.thrown != null) {
      return thrown != null
          && other.thrown != null
          && thrown.split(":", 2)[0].equals(other.thrown.split(":", 2)[0]);
    }
    return Objects.equals(value, other.value) || (rounding && isClose(value, other.value));
  }

  private static boolean isClose(@Nullable Object a, @Nullable Object b) {
    if (a instanceof List<?> left && b instanceof List<?> right) {
      return left.size() == right.size()
          && IntStream.range(0, left.size()).allMatch(i -> isClose(left.get(i), right.get(i)));
    }
    if ((a instanceof Double || a instanceof Float) && b instanceof Number other) {
      double x = ((Number) a).doubleValue();
      double y = other.doubleValue();
      double tolerance = a instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
      return a.equals(b)
          || (Double.isFinite(x) && Math.abs(x - y) <= tolerance * Math.max(1, Math.abs(x)));
    }
    return Objects.equals(a, b);
  }

  static String shortened(String text) {
    String line = text.replace("\n", "\\n").replace("\t", "\\t").replace("\0", "\\0");
    return line.length() > LONGEST_TEXT ? line.substring(0, LONGEST_TEXT) + "..." : line;
  }

  /** The end of a sentence about a call. */
  @Override
  public String toString() {
    return shortened(
        thrown != null ? "throws " + thrown : "gives " + (value == null ? "NULL" : value));
  }
}
