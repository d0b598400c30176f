package dev.arrowsmith.it.python;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Volatility;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that the Python tests call. */
final class PythonProbes {
  private static final AtomicLong CALLS = new AtomicLong();

  record Twins(double first, double second) {}

  record Item(int number, @Nullable String label) {}

  private PythonProbes() {}

  @ArrowUdf(name = "probe_inc")
  static long inc(long x) {
    CALLS.incrementAndGet();
    return x + 1;
  }

  /** How often {@link #inc} has been called since this was. */
  @ArrowUdf(name = "probe_calls", volatility = Volatility.VOLATILE)
  static long calls() {
    return CALLS.getAndSet(0);
  }

  @ArrowUdf(name = "probe_half")
  static double half(double x) {
    return x / 2;
  }

  @ArrowUdf(name = "probe_token")
  static String token() {
    return UUID.randomUUID().toString();
  }

  @ArrowUdf(name = "probe_twins")
  static Twins twins(long ignored) {
    double drawn = Math.random();
    return new Twins(drawn, drawn);
  }

  @ArrowUdf(name = "probe_item")
  static @Nullable Item item(int number) {
    return switch (number) {
      case 1 -> new Item(1, "p");
      case 2 -> null;
      case 3 -> new Item(3, null);
      default -> new Item(number, "s");
    };
  }

  @ArrowUdf(name = "probe_items")
  static List<@Nullable Item> items(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(PythonProbes::item).toList();
  }

  @ArrowUdf(name = "probe_next_day")
  static LocalDate nextDay(LocalDate day) {
    return day.plusDays(1);
  }
}
