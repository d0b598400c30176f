package dev.arrowsmith.tools;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Out;
import dev.arrowsmith.Volatility;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Functions with one fault each. */
final class Faulty {
  private static final AtomicLong CALLS = new AtomicLong();

  private long previous;

  record Size(int rows) {}

  @ArrowUdf
  static void runningTotal(BigIntVector x, @Out BigIntVector out) {
    long total = 0;
    for (int row = 0; row < out.getValueCount(); row++) {
      total += x.isNull(row) ? 0 : x.get(row);
      out.set(row, total);
    }
  }

  @ArrowUdf
  static void firstFourOnly(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < Math.min(4, out.getValueCount()); row++) {
      out.set(row, 1);
    }
  }

  @ArrowUdf(volatility = Volatility.PURE)
  static long stamped(long x) {
    return CALLS.incrementAndGet();
  }

  @ArrowUdf(volatility = Volatility.PURE)
  long sincePrevious(long x) {
    long difference = x - previous;
    previous = x;
    return difference;
  }

  @ArrowUdf
  static long counted(long x) {
    return CALLS.incrementAndGet();
  }

  @ArrowUdf
  static long endless(long x) throws InterruptedException {
    Thread.sleep(x == Long.MAX_VALUE ? x : 0);
    return x;
  }

  private static final class Model {
    static final long WEIGHT = Long.parseLong("no model");
  }

  @ArrowUdf
  static long scored(long x) {
    return x * Model.WEIGHT;
  }

  @ArrowUdtf
  static void batchSizes(@InputTable VectorSchemaRoot batch, Consumer<Size> out) {
    out.accept(new Size(batch.getRowCount()));
  }

  @ArrowUdaf
  static final class OverwritingSum {
    long sum;

    void add(long x) {
      sum += x;
    }

    void merge(OverwritingSum other) {
      sum = other.sum;
    }

    long result() {
      return sum;
    }
  }

  @ArrowUdaf
  static final class ForgetfulMean {
    double sum;
    long count;

    void add(double x) {
      sum += x;
      count++;
    }

    void merge(ForgetfulMean other) {
      sum += other.sum;
    }

    double result() {
      return sum / count;
    }
  }

  @ArrowUdaf
  static final class BatchCount {
    long batches;

    void add(BigIntVector x) {
      batches++;
    }

    void merge(BatchCount other) {
      batches += other.batches;
    }

    long result() {
      return batches;
    }
  }
}
