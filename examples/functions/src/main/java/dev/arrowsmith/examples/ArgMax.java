package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import org.jspecify.annotations.Nullable;

/** The value of a row that has the largest key. */
@ArrowUdaf
public final class ArgMax<T, K extends Comparable<K>> {
  private @Nullable T best;
  private @Nullable K bestKey;

  public void add(@Nullable T value, K key) {
    if (bestKey == null || key.compareTo(bestKey) > 0) {
      best = value;
      bestKey = key;
    }
  }

  public void merge(ArgMax<T, K> other) {
    if (other.bestKey != null) {
      add(other.best, other.bestKey);
    }
  }

  public @Nullable T result() {
    return best;
  }
}
