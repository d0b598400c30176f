package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.runtime.spi.VectorWriter;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;

/** Copies runs of Spark's own vectors of numbers, and of structs of them, into Arrow in bulk. */
public final class ColumnCopier {
  private ColumnCopier() {}

  /** Whether {@link #copy} can take {@code column}. Other classes may fail on their NULL slots. */
  public static boolean supports(ColumnVector column, DataType type) {
    if (!(column instanceof OnHeapColumnVector || column instanceof OffHeapColumnVector)) {
      return false;
    }
    if (type instanceof StructType struct) {
      return column.dataType() instanceof StructType stored
          && stored.size() == struct.size()
          && IntStream.range(0, struct.size())
              .allMatch(i -> supports(column.getChild(i), struct.fields()[i].dataType()));
    }
    return column.dataType().equals(type)
        && (isLong(type) || isInt(type) || type instanceof DoubleType || type instanceof FloatType);
  }

  private static boolean isLong(DataType type) {
    return type instanceof LongType
        || type instanceof TimestampType
        || type instanceof TimestampNTZType;
  }

  private static boolean isInt(DataType type) {
    return type instanceof IntegerType || type instanceof DateType;
  }

  /** Begins a batch in {@code out} with {@code count} rows from {@code first} on. */
  public static void copy(ColumnVector column, int first, int count, VectorWriter out) {
    DataType type = column.dataType();
    long address = out.beginBulk(count);
    long bytes = (long) count * type.defaultSize();
    if (type instanceof StructType struct) {
      for (int i = 0; i < struct.size(); i++) {
        copy(column.getChild(i), first, count, out.child(i));
      }
    } else if (isLong(type)) {
      Platform.copyMemory(
          column.getLongs(first, count), Platform.LONG_ARRAY_OFFSET, null, address, bytes);
    } else if (isInt(type)) {
      Platform.copyMemory(
          column.getInts(first, count), Platform.INT_ARRAY_OFFSET, null, address, bytes);
    } else if (type instanceof DoubleType) {
      Platform.copyMemory(
          column.getDoubles(first, count), Platform.DOUBLE_ARRAY_OFFSET, null, address, bytes);
    } else {
      Platform.copyMemory(
          column.getFloats(first, count), Platform.FLOAT_ARRAY_OFFSET, null, address, bytes);
    }
    if (column.hasNull()) {
      for (int row = 0; row < count; row++) {
        if (column.isNullAt(first + row)) {
          out.setNull(row);
        }
      }
    }
  }
}
