package dev.arrowsmith.it.aggregate;

import dev.arrowsmith.ArrowUdaf;

/** Later builds of an aggregate, whose state differs from the stored one. */
final class States {
  private States() {}

  /** The example's weighted mean, with its fields renamed so that they change places. */
  @ArrowUdaf
  static final class WeightedMeanRenamed {
    double total;
    double mass;

    void add(double value, double w) {
      total += value * w;
      mass += w;
    }

    void merge(WeightedMeanRenamed other) {
      total += other.total;
      mass += other.mass;
    }

    double result() {
      return total / mass;
    }
  }

  /** {@link Forms.WeightedMeanObject} with another field of the same size. */
  @ArrowUdaf
  static final class WeightedMeanRetyped {
    final long[] sums = new long[2];

    void add(double value, double w) {
      sums[0] += (long) (value * w);
      sums[1] += (long) w;
    }

    void merge(WeightedMeanRetyped other) {
      sums[0] += other.sums[0];
      sums[1] += other.sums[1];
    }

    double result() {
      return (double) sums[0] / sums[1];
    }
  }
}
