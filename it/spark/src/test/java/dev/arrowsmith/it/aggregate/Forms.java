package dev.arrowsmith.it.aggregate;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.examples.MinMax.Range;
import dev.arrowsmith.examples.WeightedMean;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.arrow.vector.Float8Vector;
import org.jspecify.annotations.Nullable;

/** The aggregates of {@code functions.json} in every form, each named with its form as a suffix. */
final class Forms {
  static final List<String> ALL = List.of("primitive", "object", "batches", "arrays", "vectors");

  private Forms() {}

  /** The function of that form. The examples have three of them. */
  static String name(String function, String form) {
    String name = function + "_" + form;
    return Set.of("weighted_mean_primitive", "min_max_primitive", "mean_of_batches").contains(name)
        ? function
        : name;
  }

  @ArrowUdaf
  static final class WeightedMeanObject {
    final double[] sums = new double[2];

    void add(double value, double w) {
      sums[0] += value * w;
      sums[1] += w;
    }

    void merge(WeightedMeanObject other) {
      sums[0] += other.sums[0];
      sums[1] += other.sums[1];
    }

    @Nullable Double result() {
      return sums[1] == 0 ? null : sums[0] / sums[1];
    }
  }

  @ArrowUdaf
  static final class WeightedMeanBatches {
    double sum;
    double weight;

    void add(Float8Vector value, Float8Vector w) {
      for (int row = 0; row < value.getValueCount(); row++) {
        if (!value.isNull(row) && !w.isNull(row)) {
          sum += value.get(row) * w.get(row);
          weight += w.get(row);
        }
      }
    }

    void merge(WeightedMeanBatches other) {
      sum += other.sum;
      weight += other.weight;
    }

    @Nullable Double result() {
      return weight == 0 ? null : sum / weight;
    }
  }

  @ArrowUdaf
  static @Nullable Double weightedMeanArrays(double[] value, List<Double> w) {
    WeightedMean mean = new WeightedMean();
    for (int row = 0; row < value.length; row++) {
      mean.add(value[row], w.get(row));
    }
    return mean.result();
  }

  @ArrowUdaf
  static @Nullable Double weightedMeanVectors(Float8Vector value, Float8Vector w) {
    WeightedMeanBatches mean = new WeightedMeanBatches();
    mean.add(value, w);
    return mean.result();
  }

  @ArrowUdaf
  static final class MinMaxObject {
    final TreeSet<Double> seen = new TreeSet<>();

    void add(double value) {
      seen.add(value);
    }

    void merge(MinMaxObject other) {
      seen.addAll(other.seen);
    }

    Range result() {
      return rangeOf(seen);
    }
  }

  @ArrowUdaf
  static final class MinMaxBatches {
    List<Double> seen = new ArrayList<>();

    void add(Float8Vector values) {
      seen.addAll(present(values));
    }

    void merge(MinMaxBatches other) {
      seen.addAll(other.seen);
    }

    Range result() {
      return rangeOf(seen);
    }
  }

  @ArrowUdaf
  static Range minMaxArrays(List<Double> values) {
    return rangeOf(values);
  }

  @ArrowUdaf
  static Range minMaxVectors(Float8Vector values) {
    return rangeOf(present(values));
  }

  @ArrowUdaf
  static final class MeanOfPrimitive {
    double sum;
    long count;

    void add(double value) {
      sum += value;
      count++;
    }

    void merge(MeanOfPrimitive other) {
      sum += other.sum;
      count += other.count;
    }

    @Nullable Double result() {
      return count == 0 ? null : sum / count;
    }
  }

  @ArrowUdaf
  static final class MeanOfObject {
    List<Double> seen = new ArrayList<>();

    void add(double value) {
      seen.add(value);
    }

    void merge(MeanOfObject other) {
      seen.addAll(other.seen);
    }

    @Nullable Double result() {
      return meanOf(seen);
    }
  }

  @ArrowUdaf
  static @Nullable Double meanOfArrays(Double[] values) {
    return meanOf(List.of(values));
  }

  @ArrowUdaf
  static @Nullable Double meanOfVectors(Float8Vector values) {
    return meanOf(present(values));
  }

  @ArrowUdaf
  static final class RowsSeenPrimitive {
    long rows;

    void add(@Nullable Double value) {
      rows++;
    }

    void merge(RowsSeenPrimitive other) {
      rows += other.rows;
    }

    long result() {
      return rows;
    }
  }

  @ArrowUdaf
  static final class RowsSeenObject {
    final List<@Nullable Double> rows = new ArrayList<>();

    void add(@Nullable Double value) {
      rows.add(value);
    }

    void merge(RowsSeenObject other) {
      rows.addAll(other.rows);
    }

    long result() {
      return rows.size();
    }
  }

  @ArrowUdaf
  static final class RowsSeenBatches {
    long rows;

    void add(Float8Vector values) {
      rows += values.getValueCount();
    }

    void merge(RowsSeenBatches other) {
      rows += other.rows;
    }

    long result() {
      return rows;
    }
  }

  @ArrowUdaf
  static long rowsSeenArrays(List<@Nullable Double> values) {
    return values.size();
  }

  @ArrowUdaf
  static long rowsSeenVectors(Float8Vector values) {
    return values.getValueCount();
  }

  private static List<Double> present(Float8Vector values) {
    return IntStream.range(0, values.getValueCount())
        .filter(row -> !values.isNull(row))
        .mapToObj(values::get)
        .toList();
  }

  private static Range rangeOf(Collection<Double> values) {
    return values.isEmpty()
        ? new Range(null, null)
        : new Range(Collections.min(values), Collections.max(values));
  }

  private static @Nullable Double meanOf(List<Double> values) {
    return values.isEmpty() ? null : values.stream().mapToDouble(v -> v).sum() / values.size();
  }
}
