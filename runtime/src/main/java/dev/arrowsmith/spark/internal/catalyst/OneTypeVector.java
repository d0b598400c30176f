package dev.arrowsmith.spark.internal.catalyst;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A view that a plan node puts in a batch. It overrides the getter of its type, and owns nothing.
 */
public abstract class OneTypeVector extends ColumnVector {
  protected OneTypeVector(DataType type) {
    super(type);
  }

  @Override
  public final void close() {}

  @Override
  public final boolean getBoolean(int row) {
    throw otherType();
  }

  @Override
  public final byte getByte(int row) {
    throw otherType();
  }

  @Override
  public final short getShort(int row) {
    throw otherType();
  }

  @Override
  public final int getInt(int row) {
    throw otherType();
  }

  @Override
  public long getLong(int row) {
    throw otherType();
  }

  @Override
  public final float getFloat(int row) {
    throw otherType();
  }

  @Override
  public final double getDouble(int row) {
    throw otherType();
  }

  @Override
  public final ColumnarArray getArray(int row) {
    throw otherType();
  }

  @Override
  public final ColumnarMap getMap(int row) {
    throw otherType();
  }

  @Override
  public final Decimal getDecimal(int row, int precision, int scale) {
    throw otherType();
  }

  @Override
  public UTF8String getUTF8String(int row) {
    throw otherType();
  }

  @Override
  public final byte[] getBinary(int row) {
    throw otherType();
  }

  @Override
  public final ColumnVector getChild(int ordinal) {
    throw otherType();
  }

  private UnsupportedOperationException otherType() {
    return new UnsupportedOperationException("This column holds " + type.sql());
  }
}
