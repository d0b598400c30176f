package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.runtime.spi.VectorWriter;
import dev.arrowsmith.spark.internal.host.VectorInternals;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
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
import org.jspecify.annotations.Nullable;

/** Copies runs of a vector of numbers, or of Spark's own structs of them, into Arrow. */
public final class ColumnCopier {
  /** How numbers are stored, and the array in which an on-heap vector keeps them. */
  private enum Storage {
    LONG(long.class, Platform.LONG_ARRAY_OFFSET),
    INT(int.class, Platform.INT_ARRAY_OFFSET),
    DOUBLE(double.class, Platform.DOUBLE_ARRAY_OFFSET),
    FLOAT(float.class, Platform.FLOAT_ARRAY_OFFSET);

    private final Class<?> primitive;
    private final long arrayStart;

    Storage(Class<?> primitive, long arrayStart) {
      this.primitive = primitive;
      this.arrayStart = arrayStart;
    }

    static @Nullable Storage of(DataType type) {
      if (type instanceof LongType
          || type instanceof TimestampType
          || type instanceof TimestampNTZType) {
        return LONG;
      } else if (type instanceof IntegerType || type instanceof DateType) {
        return INT;
      }
      return type instanceof DoubleType ? DOUBLE : type instanceof FloatType ? FLOAT : null;
    }

    Object decode(ColumnVector column, int first, int count) {
      return switch (this) {
        case LONG -> column.getLongs(first, count);
        case INT -> column.getInts(first, count);
        case DOUBLE -> column.getDoubles(first, count);
        case FLOAT -> column.getFloats(first, count);
      };
    }
  }

  private ColumnCopier() {}

  /** Whether {@link #copy} can take {@code column}. */
  public static boolean supports(ColumnVector column, DataType type) {
    if (type instanceof StructType struct) {
      return isSparks(column)
          && column.dataType() instanceof StructType stored
          && stored.size() == struct.size()
          && IntStream.range(0, struct.size())
              .allMatch(i -> supports(column.getChild(i), struct.fields()[i].dataType()));
    }
    return column.dataType().equals(type) && Storage.of(type) != null;
  }

  /** Other classes may fail when a NULL slot is read. */
  private static boolean isSparks(ColumnVector column) {
    return column instanceof OnHeapColumnVector || column instanceof OffHeapColumnVector;
  }

  /** Begins a batch in {@code out} with {@code count} rows from {@code first} on. */
  public static void copy(ColumnVector column, int first, int count, VectorWriter out) {
    Storage storage = Storage.of(column.dataType());
    if (storage != null && !isSparks(column)) {
      copyEach(column, storage, first, count, out);
      return;
    }
    long address = out.beginBulk(count);
    if (storage != null) {
      copyAll((WritableColumnVector) column, storage, first, count, address);
    } else {
      for (int i = 0; i < ((StructType) column.dataType()).size(); i++) {
        copy(column.getChild(i), first, count, out.child(i));
      }
    }
    if (column.hasNull()) {
      for (int row = 0; row < count; row++) {
        if (column.isNullAt(first + row)) {
          out.setNull(row);
        }
      }
    }
  }

  private static void copyAll(
      WritableColumnVector column, Storage storage, int first, int count, long address) {
    long width = column.dataType().defaultSize();
    Object stored = VectorInternals.arrayOf(column, storage.primitive);
    Platform.copyMemory(
        stored == null ? storage.decode(column, first, count) : stored,
        storage.arrayStart + (stored == null ? 0 : checkedStart(stored, first, count) * width),
        null,
        address,
        count * width);
  }

  private static int checkedStart(Object array, int first, int count) {
    return Objects.checkFromIndexSize(first, count, Array.getLength(array));
  }

  private static void copyEach(
      ColumnVector column, Storage storage, int first, int count, VectorWriter out) {
    out.begin(count);
    for (int row = 0; row < count; row++) {
      if (column.isNullAt(first + row)) {
        out.setNull(row);
      } else {
        switch (storage) {
          case LONG -> out.setLong(row, column.getLong(first + row));
          case INT -> out.setInt(row, column.getInt(first + row));
          case DOUBLE -> out.setDouble(row, column.getDouble(first + row));
          case FLOAT -> out.setFloat(row, column.getFloat(first + row));
        }
      }
    }
  }
}
