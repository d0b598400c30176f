package com.acme;

import dev.arrowsmith.ArrowUdaf;
import java.util.Arrays;
import org.apache.arrow.vector.Float8Vector;

/** Aggregates on a whole group, as an array and as a vector. */
public final class Groups {
  @ArrowUdaf
  static double middle(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }

  @ArrowUdaf
  static int gaps(Float8Vector values) {
    return values.getNullCount();
  }
}
