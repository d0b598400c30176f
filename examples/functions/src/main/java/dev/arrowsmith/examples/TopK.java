package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.Const;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The k largest values, largest first. */
@ArrowUdaf
public final class TopK<T extends Comparable<T>> {
  private final PriorityQueue<T> largest = new PriorityQueue<>();
  private int limit;

  public void add(T value, @Const int k) {
    limit = k;
    largest.add(value);
    if (largest.size() > k) {
      largest.remove();
    }
  }

  public void merge(TopK<T> other) {
    other.largest.forEach(value -> add(value, other.limit));
  }

  public List<T> result() {
    return largest.stream().sorted(Comparator.reverseOrder()).toList();
  }
}
