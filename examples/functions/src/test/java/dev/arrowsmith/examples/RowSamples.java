package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.arrow.vector.BigIntVector;
import org.apache.spark.types.variant.Variant;

/** Scalar and batch functions of the shapes that the examples lack. */
final class RowSamples implements AutoCloseable {
  static final AtomicInteger CALLS = new AtomicInteger();
  static final AtomicInteger CLOSED = new AtomicInteger();

  private long total;

  record Tagged(int id, String tag) {}

  record Offset(Object lock, long amount) implements AutoCloseable {
    static Offset parse(String amount) {
      return new Offset(new Object(), Long.parseLong(amount));
    }

    @Override
    public void close() {
      CLOSED.incrementAndGet();
    }
  }

  @ArrowUdf
  static long inc(long x) {
    CALLS.incrementAndGet();
    return x + 1;
  }

  @ArrowUdf
  static void incBatch(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      out.set(row, x.get(row) + 1);
    }
  }

  @ArrowUdf
  static long strict(long x) {
    if (x < 0) {
      throw new IllegalArgumentException("negative: " + x);
    }
    return x;
  }

  @ArrowUdf
  static int charCount(String text) {
    return text.codePointCount(0, text.length());
  }

  @ArrowUdf
  static String token() {
    return UUID.randomUUID().toString();
  }

  @ArrowUdf
  static List<String> sameStrings(List<String> strings) {
    return strings;
  }

  @ArrowUdf
  static List<Tagged> allTagged(int count) {
    return Arrays.asList(new Tagged(1, "p"), null, new Tagged(3, null)).subList(0, count);
  }

  @ArrowUdf
  @SqlType("map<decimal(3,1),int>")
  static Map<BigDecimal, Integer> keyed(List<String> keys) {
    return keys.stream().collect(Collectors.toMap(BigDecimal::new, key -> 1));
  }

  @ArrowUdf
  void runningTotals(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      total += x.get(row);
      out.set(row, total);
    }
  }

  @ArrowUdf
  static long shifted(long x, @Const Offset first, @Const Offset second) {
    return x + first.amount() + second.amount();
  }

  @Override
  public void close() {
    CLOSED.incrementAndGet();
  }

  /** The other kernels of this class must run without Spark all the same. */
  @ArrowUdf
  static List<Variant> twoVariants(Variant value) {
    return List.of(value, value);
  }
}
