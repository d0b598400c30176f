package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Out;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import org.apache.arrow.vector.BigIntVector;
import org.jspecify.annotations.Nullable;

/** Arithmetic, on values and on whole batches. */
public final class Numbers {
  private Numbers() {}

  /** The product, wrapping around on overflow. */
  @ArrowUdf
  public static long multiply(long a, long b) {
    return a * b;
  }

  /** The product, computed a batch at a time on Arrow's buffers. */
  @ArrowUdf
  public static void multiplyBatches(BigIntVector a, BigIntVector b, @Out BigIntVector out) {
    int rows = out.getValueCount();
    LongBuffer left = Buffers.values(a).asLongBuffer();
    LongBuffer right = Buffers.values(b).asLongBuffer();
    LongBuffer products = Buffers.values(out).asLongBuffer();
    for (int row = 0; row < rows; row++) {
      products.put(row, left.get(row) * right.get(row));
    }
    // A product is present where both factors are, and a bitmap has eight rows to the byte.
    ByteBuffer leftPresent = Buffers.validity(a);
    ByteBuffer rightPresent = Buffers.validity(b);
    ByteBuffer present = Buffers.validity(out);
    for (int at = 0; at < present.limit(); at++) {
      present.put(at, (byte) (leftPresent.get(at) & rightPresent.get(at)));
    }
  }

  /** The square root, or NULL for a negative number. */
  @ArrowUdf
  public static @Nullable Double safeSqrt(double x) {
    return x < 0 ? null : Math.sqrt(x);
  }

  /** How many standard deviations x is from the mean, or NULL if there is no deviation. */
  @ArrowUdf
  public static @Nullable Double standardize(double x, double mean, double sd) {
    return sd == 0 ? null : (x - mean) / sd;
  }

  /** The dot product of two vectors of one length. */
  @ArrowUdf
  public static double dot(double[] a, double[] b) {
    if (a.length != b.length) {
      throw new IllegalArgumentException("The vectors differ in length");
    }
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
