package com.acme;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import java.util.List;
import java.util.PriorityQueue;

/** Type variables in an aggregate's state, and in a scalar function. */
@ArrowUdaf
public final class Best<K extends Comparable<K>> {
  PriorityQueue<K> keys = new PriorityQueue<>();

  void add(K key) {
    keys.add(key);
  }

  void merge(Best<K> other) {
    keys.addAll(other.keys);
  }

  K result() {
    return keys.peek();
  }

  record Placed<T>(int place, T item) {}

  @ArrowUdf
  static <T> Placed<T> lastOf(List<T> items) {
    return new Placed<>(items.size(), items.get(items.size() - 1));
  }
}
