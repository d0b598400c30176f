package dev.arrowsmith.spark.internal.scalar.kernel;

import dev.arrowsmith.spark.internal.catalyst.LongVector;

/** The handles of a batch's rows, which count up from the first. */
public final class HandleVector extends LongVector {
  private final long first;

  HandleVector(long first) {
    this.first = first;
  }

  @Override
  public long getLong(int row) {
    return first + row;
  }
}
