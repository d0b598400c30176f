package dev.arrowsmith.it.binding;

import dev.arrowsmith.ArrowUdaf;
import java.util.Arrays;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;

/** A sum in each form of aggregate, and a count of batches. */
final class Tallies {
  private Tallies() {}

  @ArrowUdaf
  static final class TallyPrimitive {
    long sum;

    void add(long x) {
      sum += x;
    }

    void merge(TallyPrimitive other) {
      sum += other.sum;
    }

    long result() {
      return sum;
    }
  }

  @ArrowUdaf
  static final class TallyObject {
    final long[] sum = new long[1];

    void add(long x) {
      sum[0] += x;
    }

    void merge(TallyObject other) {
      sum[0] += other.sum[0];
    }

    long result() {
      return sum[0];
    }
  }

  @ArrowUdaf
  static final class TallyBatches {
    long sum;

    void add(BigIntVector x) {
      for (int row = 0; row < x.getValueCount(); row++) {
        sum += x.get(row);
      }
    }

    void merge(TallyBatches other) {
      sum += other.sum;
    }

    long result() {
      return sum;
    }
  }

  @ArrowUdaf
  static long tallyWhole(long[] x) {
    return Arrays.stream(x).sum();
  }

  record Seen(long rows, long batches) {}

  @ArrowUdaf
  static final class TallyTexts {
    long rows;
    long batches;

    void add(VarCharVector texts) {
      rows += texts.getValueCount();
      batches++;
    }

    void merge(TallyTexts other) {
      rows += other.rows;
      batches += other.batches;
    }

    Seen result() {
      return new Seen(rows, batches);
    }
  }
}
