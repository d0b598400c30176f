package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import org.apache.arrow.vector.Float8Vector;
import org.jspecify.annotations.Nullable;

/** The mean of the values that are not NULL, taken a batch at a time. */
@ArrowUdaf
public final class MeanOf {
  private double sum;
  private long count;

  public void add(Float8Vector values) {
    for (int row = 0; row < values.getValueCount(); row++) {
      if (!values.isNull(row)) {
        sum += values.get(row);
        count++;
      }
    }
  }

  public void merge(MeanOf other) {
    sum += other.sum;
    count += other.count;
  }

  public @Nullable Double result() {
    return count == 0 ? null : sum / count;
  }
}
