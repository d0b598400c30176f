package dev.arrowsmith.spark.internal.kernel;

import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;

/** The handles of a batch's rows, which count up from the first. */
public final class HandleVector extends ColumnVector {
  private final long first;

  HandleVector(long first) {
    super(DataTypes.LongType);
    this.first = first;
  }

  @Override
  public long getLong(int row) {
    return first + row;
  }

  @Override
  public boolean isNullAt(int row) {
    return false;
  }

  @Override
  public boolean hasNull() {
    return false;
  }

  @Override
  public int numNulls() {
    return 0;
  }

  @Override
  public void close() {}

  @Override
  public boolean getBoolean(int row) {
    throw notALong();
  }

  @Override
  public byte getByte(int row) {
    throw notALong();
  }

  @Override
  public short getShort(int row) {
    throw notALong();
  }

  @Override
  public int getInt(int row) {
    throw notALong();
  }

  @Override
  public float getFloat(int row) {
    throw notALong();
  }

  @Override
  public double getDouble(int row) {
    throw notALong();
  }

  @Override
  public ColumnarArray getArray(int row) {
    throw notALong();
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw notALong();
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    throw notALong();
  }

  @Override
  public UTF8String getUTF8String(int row) {
    throw notALong();
  }

  @Override
  public byte[] getBinary(int row) {
    throw notALong();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw notALong();
  }

  private static UnsupportedOperationException notALong() {
    return new UnsupportedOperationException("A handle is a long");
  }
}
