package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.support.JavaValues;
import dev.arrowsmith.it.support.Results;
import java.util.Arrays;
import org.apache.arrow.vector.BigIntVector;

/** The body of every random function, and of its plain twin. */
public final class Digest {
  private Digest() {}

  /**
   * A small number that depends on all of each value, whether as Java or as a {@code Row} holds it.
   */
  public static long of(boolean strict, Object... values) {
    long digest =
        Math.floorMod(Results.plain(JavaValues.external(Arrays.asList(values))).hashCode(), 101);
    if (strict && digest % 7 == 0) {
      throw new ArithmeticException("refused");
    }
    return digest;
  }

  /** The same for each row of a batch, which sees NULLs. */
  public static void ofBatch(boolean strict, BigIntVector values, BigIntVector out) {
    for (int row = 0; row < values.getValueCount(); row++) {
      out.set(row, of(strict, values.getObject(row)));
    }
  }
}
