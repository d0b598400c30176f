package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import org.jspecify.annotations.Nullable;

/** The smallest and the largest value. As in SQL, NaN is larger than any number. */
@ArrowUdaf
public final class MinMax {
  private boolean any;
  private double lo;
  private double hi;

  /** Both ends are NULL if there was no value. */
  public record Range(@Nullable Double lo, @Nullable Double hi) {}

  public void add(double value) {
    lo = any && Double.compare(lo, value) <= 0 ? lo : value;
    hi = any && Double.compare(hi, value) >= 0 ? hi : value;
    any = true;
  }

  public void merge(MinMax other) {
    if (other.any) {
      add(other.lo);
      add(other.hi);
    }
  }

  public Range result() {
    return any ? new Range(lo, hi) : new Range(null, null);
  }
}
