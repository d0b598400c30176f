package dev.arrowsmith.it.scalar;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Default;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.Volatility;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Functions for the tests of rows, nulls, values and plans. Some count their calls. */
final class Samples {
  static final AtomicLong CALLS = new AtomicLong();

  record Tagged(int id, String tag) {}

  record Twins(double a, double b) {}

  private Samples() {}

  /** Returns x, and throws when it is negative. */
  @ArrowUdf
  static long strict(long x) {
    if (x < 0) {
      throw new IllegalArgumentException("negative: " + x);
    }
    return x;
  }

  @ArrowUdf
  static long strictText(String digits) {
    return strict(Long.parseLong(digits));
  }

  /** Adds one. Costs 100% of $1; see {@code _FUNC_}. */
  @ArrowUdf
  static long inc(long x) {
    CALLS.incrementAndGet();
    return x + 1;
  }

  @ArrowUdf
  static double half(double x) {
    return x / 2;
  }

  @ArrowUdf
  static int charCount(String text) {
    return text.codePointCount(0, text.length());
  }

  @ArrowUdf
  static Tagged tagged(int id) {
    return id == 2 ? null : new Tagged(id, id == 3 ? null : String.valueOf((char) ('o' + id)));
  }

  @ArrowUdf
  static List<Tagged> allTagged(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(Samples::tagged).toList();
  }

  @ArrowUdf
  static Twins twins(long unused) {
    double drawn = Math.random();
    return new Twins(drawn, drawn);
  }

  @ArrowUdf
  static String token() {
    return UUID.randomUUID().toString();
  }

  @ArrowUdf
  static long nextNumber() {
    return CALLS.incrementAndGet();
  }

  @ArrowUdf(volatility = Volatility.VOLATILE)
  static long ticket(long unused) {
    return CALLS.incrementAndGet();
  }

  @ArrowUdf(volatility = Volatility.PURE)
  static String padded(String text, @Default("8") int width) {
    CALLS.incrementAndGet();
    return text.equals("none") ? null : String.format(Locale.ROOT, "%" + width + "s", text);
  }

  @ArrowUdf
  @SqlType("decimal(5,2)")
  static BigDecimal money(String amount) {
    return new BigDecimal(amount);
  }

  @ArrowUdf
  static List<Instant> instants(String text) {
    return List.of(Instant.parse(text));
  }

  @ArrowUdf
  static Period period(String text) {
    return Period.parse(text);
  }

  @ArrowUdf
  @SqlType("map<decimal(3,1),int>")
  static Map<BigDecimal, Integer> keyed(List<String> keys) {
    Map<BigDecimal, Integer> map = new HashMap<>();
    keys.forEach(key -> map.put(key == null ? null : new BigDecimal(key), 1));
    return map;
  }

  @ArrowUdf
  static byte[] flipped(byte[] bytes) {
    bytes[0] ^= 1;
    return bytes;
  }

  @ArrowUdf
  static byte[] mebibyte(long unused) {
    return new byte[1 << 20];
  }

  @ArrowUdf
  static long waitsFrom(long x, long first) throws InterruptedException {
    if (x >= first) {
      CALLS.incrementAndGet();
      Thread.sleep(60_000);
    }
    return x;
  }
}
