package dev.arrowsmith.it.binding;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Out;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.Float8Vector;

/** Overloads whose results show which of them ran. */
final class Doublings {
  private Doublings() {}

  @ArrowUdf
  static long twofold(long x) {
    return 2 * x;
  }

  @ArrowUdf
  static double twofold(double x) {
    return 2 * x;
  }

  @ArrowUdf
  static void twofoldBatch(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      out.set(row, 2 * x.get(row));
    }
  }

  @ArrowUdf
  static void twofoldBatch(Float8Vector x, @Out Float8Vector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      out.set(row, 2 * x.get(row));
    }
  }

  @ArrowUdf
  static String precisionOf(float x) {
    return "float " + x;
  }

  @ArrowUdf
  static String precisionOf(double x) {
    return "double " + x;
  }

  @ArrowUdaf
  static String precisionOfFirst(float[] x) {
    return precisionOf(x[0]);
  }

  @ArrowUdaf
  static String precisionOfFirst(double[] x) {
    return precisionOf(x[0]);
  }
}
