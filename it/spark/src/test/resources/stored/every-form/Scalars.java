package com.acme.released;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlName;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.Utf8View;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.LargeVarBinaryVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.jspecify.annotations.Nullable;

/** Every form of scalar function, and every type. */
public final class Scalars {
  enum Size { SMALL, LARGE }

  record Primitives(boolean z, byte b, short s, int i, long l, float f, double d) {}

  record Boxes(Boolean z, Byte b, Short s, Integer i, Long l, Float f, Double d) {}

  record Leaves(
      String text,
      Size size,
      @SqlType("decimal(5,2)") BigDecimal price,
      LocalDate day,
      Instant instant,
      LocalDateTime local,
      Duration duration,
      Period period) {}

  record Nested(
      @SqlName("raw") byte[] bytes,
      boolean[] zs,
      short[] ss,
      int[] is,
      long[] ls,
      float[] fs,
      double[] ds,
      String[] texts,
      @SqlType("array<decimal(3,1)>") List<BigDecimal> prices,
      Map<String, List<Long>> byName,
      Map<Duration, Integer> byTime) {}

  record Everything(Primitives primitives, Boxes boxes, Leaves leaves, Nested nested) {}

  static final class Prefix {
    final String text;

    Prefix(String text) {
      this.text = text;
    }
  }

  private long calls;

  /** Returns its argument. */
  @ArrowUdf
  static Everything oldEcho(Everything value) {
    return value;
  }

  @ArrowUdf
  static String oldDescribe(Primitives primitives, Leaves leaves) {
    return primitives + " " + leaves;
  }

  @ArrowUdf(volatility = Volatility.PURE)
  static double oldMix(int i, long l, float f, @Default("0.25") double d) {
    return i + l + f + d;
  }

  @ArrowUdf
  static long oldTwice(long x) {
    return 2 * x;
  }

  @ArrowUdf
  static String oldTwice(Utf8View text) {
    return text.toString().repeat(2);
  }

  @ArrowUdf
  static boolean oldIsNull(@Nullable Long x) {
    return x == null;
  }

  @ArrowUdf
  static int oldLast(byte... values) {
    return values[values.length - 1];
  }

  @ArrowUdf(volatility = Volatility.VOLATILE)
  long oldCount() {
    return ++calls;
  }

  @ArrowUdf
  static String oldFormat(
      long x, @Const(shared = true) Pattern digits, @Const(factory = "new") Prefix prefix, @Const int times) {
    return prefix.text + digits.matcher("" + x).replaceAll("#").repeat(times);
  }

  @ArrowUdf
  static void oldRowSum(
      @Out BigIntVector out, BufferAllocator allocator, @Const long start, BigIntVector... columns) {
    allocator.buffer(8).close();
    for (int row = 0; row < out.getValueCount(); row++) {
      long sum = start;
      for (BigIntVector column : columns) {
        sum += column.get(row);
      }
      out.set(row, sum);
    }
  }

  @ArrowUdf
  static void oldEncode(LargeVarCharVector text, @Out LargeVarBinaryVector out) {
    for (int row = 0; row < text.getValueCount(); row++) {
      out.setSafe(row, text.get(row));
    }
  }
}
