package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import org.jspecify.annotations.Nullable;

/** The mean of values by their weights, or NULL if the weights sum to 0. */
@ArrowUdaf
public final class WeightedMean {
  private double sum;
  private double weight;

  public void add(double value, double w) {
    sum += value * w;
    weight += w;
  }

  public void merge(WeightedMean other) {
    sum += other.sum;
    weight += other.weight;
  }

  public @Nullable Double result() {
    return weight == 0 ? null : sum / weight;
  }
}
