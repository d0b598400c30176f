package com.acme;

import dev.arrowsmith.ArrowUdaf;
import org.jspecify.annotations.Nullable;

/** The mean of values, each counted by its weight. */
@ArrowUdaf
public final class WeightedMean {
  double sum;
  double totalWeight;

  void add(double value, double weight) {
    sum += value * weight;
    totalWeight += weight;
  }

  void merge(WeightedMean other) {
    sum += other.sum;
    totalWeight += other.totalWeight;
  }

  @Nullable Double result() {
    return totalWeight == 0 ? null : sum / totalWeight;
  }
}
