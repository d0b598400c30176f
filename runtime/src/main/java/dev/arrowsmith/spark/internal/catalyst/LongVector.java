package dev.arrowsmith.spark.internal.catalyst;

import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;

/** A column of longs without NULLs that a plan node adds to its input's batches. */
public abstract class LongVector extends ColumnVector {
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

  @Override
  public final void close() {}

  @Override
  public final boolean getBoolean(int row) {
    throw notALong();
  }

  @Override
  public final byte getByte(int row) {
    throw notALong();
  }

  @Override
  public final short getShort(int row) {
    throw notALong();
  }

  @Override
  public final int getInt(int row) {
    throw notALong();
  }

  @Override
  public final float getFloat(int row) {
    throw notALong();
  }

  @Override
  public final double getDouble(int row) {
    throw notALong();
  }

  @Override
  public final ColumnarArray getArray(int row) {
    throw notALong();
  }

  @Override
  public final ColumnarMap getMap(int row) {
    throw notALong();
  }

  @Override
  public final Decimal getDecimal(int row, int precision, int scale) {
    throw notALong();
  }

  @Override
  public final UTF8String getUTF8String(int row) {
    throw notALong();
  }

  @Override
  public final byte[] getBinary(int row) {
    throw notALong();
  }

  @Override
  public final ColumnVector getChild(int ordinal) {
    throw notALong();
  }

  private static UnsupportedOperationException notALong() {
    return new UnsupportedOperationException("This column holds longs");
  }
}
