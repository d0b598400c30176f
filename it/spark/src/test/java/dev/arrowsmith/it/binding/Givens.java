package dev.arrowsmith.it.binding;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Out;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;

/** Functions that show the arguments that they were given. */
final class Givens {
  record Text(String text) {}

  record Reading(float level) {}

  private Givens() {}

  @ArrowUdf
  static String givenSuffix(String text, @Const String suffix) {
    return text + suffix;
  }

  @ArrowUdf
  static void givenOffset(BigIntVector x, @Const long offset, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      if (!x.isNull(row)) {
        out.set(row, x.get(row) + offset);
      }
    }
  }

  @ArrowUdaf
  static String givenToGroup(long[] values, @Const String label) {
    return label + values.length;
  }

  @ArrowUdtf
  static Stream<Text> givenToTable(@Const String text) {
    return Stream.of(new Text(text));
  }

  @ArrowUdaf
  static final class GivenDay {
    long day;

    void add(long unused, @Const LocalDate date) {
      day = date.toEpochDay();
    }

    void merge(GivenDay other) {
      day = Math.max(day, other.day);
    }

    LocalDate result() {
      return LocalDate.ofEpochDay(day);
    }
  }

  @ArrowUdf
  static String givenDecimals(BigDecimal... values) {
    return Arrays.toString(values);
  }

  @ArrowUdf
  static String givenDecimalArrays(BigDecimal[]... values) {
    return Arrays.deepToString(values);
  }

  @ArrowUdtf
  static Stream<Text> givenDecimalRows(BigDecimal... values) {
    return Stream.of(new Text(Arrays.toString(values)));
  }

  @ArrowUdaf
  static final class GivenDecimalsLast {
    String text = "";

    void add(BigDecimal... values) {
      text = Arrays.toString(values);
    }

    void merge(GivenDecimalsLast other) {
      text += other.text;
    }

    String result() {
      return text;
    }
  }

  @ArrowUdf
  static float givenFloat(float x) {
    return x;
  }

  @ArrowUdf
  static String givenReadings(Map<String, List<Reading>> readings) {
    return readings.toString();
  }
}
