package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An aggregate that cannot be merged, and so sees each whole group. */
public final class Medians {
  private Medians() {}

  /** The median, or NULL if there is no value. */
  @ArrowUdaf
  public static @Nullable Double midValue(double[] values) {
    if (values.length == 0) {
      return null;
    }
    Arrays.sort(values);
    int middle = values.length / 2;
    return values.length % 2 == 1 ? values[middle] : (values[middle - 1] + values[middle]) / 2;
  }
}
