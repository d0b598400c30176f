package dev.arrowsmith.it.bench.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bound on the ratio between two contenders' figures.
 *
 * @param baselines the subject is held against the best of these; with none, the bound is absolute
 * @param isSpeedUp whether the bound is a least speed-up, and not a greatest cost
 * @param floor a contender whose figure is taken off both sides
 */
public record Target(
    String subject,
    double bound,
    List<String> baselines,
    boolean isSpeedUp,
    @Nullable String floor) {

  /** The subject takes at most so many times the time, or memory, of the best baseline. */
  public static Target atMost(String subject, double times, String... baselines) {
    return new Target(subject, times, List.of(baselines), false, null);
  }

  /** The subject is at least so many times as fast as the best baseline. */
  public static Target faster(String subject, double times, String... baselines) {
    return new Target(subject, times, List.of(baselines), true, null);
  }

  public Target netOf(String contender) {
    return new Target(subject, bound, baselines, isSpeedUp, contender);
  }

  public List<String> contenders() {
    return Stream.of(Stream.of(subject), baselines.stream(), Stream.ofNullable(floor))
        .flatMap(names -> names)
        .toList();
  }

  /** Infinite if the divisor cannot be told from the floor. */
  public double ratio(ToDoubleFunction<String> figures) {
    double shared = floor == null ? 0 : figures.applyAsDouble(floor);
    double own = Math.max(0, figures.applyAsDouble(subject) - shared);
    double best = Math.max(0, baselines.stream().mapToDouble(figures).min().orElse(1) - shared);
    return isSpeedUp ? best / own : own / best;
  }

  public boolean isMetBy(double ratio) {
    return isSpeedUp ? ratio >= bound : ratio <= bound;
  }

  @Override
  public String toString() {
    String number = BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    if (baselines.isEmpty()) {
      return subject + " at most " + number;
    }
    return (isSpeedUp ? "%s at least %s× as fast as %s%s" : "%s at most %s× %s%s")
        .formatted(
            subject,
            number,
            (baselines.size() > 1 ? "the better of " : "") + String.join(" and ", baselines),
            floor == null ? "" : ", net of " + floor);
  }
}
