package dev.arrowsmith.spark.internal.catalyst;

import org.apache.spark.sql.types.DataTypes;

/** A column of longs without NULLs that a plan node adds to its input's batches. */
public abstract class LongVector extends OneTypeVector {
  protected LongVector() {
    super(DataTypes.LongType);
  }

  @Override
  public final boolean isNullAt(int row) {
    return false;
  }

  @Override
  public final boolean hasNull() {
    return false;
  }

  @Override
  public final int numNulls() {
    return 0;
  }
}
