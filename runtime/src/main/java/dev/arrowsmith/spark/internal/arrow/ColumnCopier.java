package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.runtime.internal.type.Storage;
import dev.arrowsmith.runtime.spi.VectorWriter;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.host.VectorInternals;
import java.lang.reflect.Array;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;

/** Copies runs of a vector of numbers, or of Spark's own structs of them, into Arrow. */
final class ColumnCopier {
  /** The storages that are copied in bulk. */
  private static final Map<Storage, Bulk> BULK =
      Map.of(
          Storage.LONG, new Bulk(long.class, Platform.LONG_ARRAY_OFFSET, ColumnVector::getLongs),
          Storage.INT, new Bulk(int.class, Platform.INT_ARRAY_OFFSET, ColumnVector::getInts),
          Storage.DOUBLE,
              new Bulk(double.class, Platform.DOUBLE_ARRAY_OFFSET, ColumnVector::getDoubles),
          Storage.FLOAT,
              new Bulk(float.class, Platform.FLOAT_ARRAY_OFFSET, ColumnVector::getFloats));

  /** The arrays that hold numbers of one storage, and how any vector gives a copy in one. */
  private record Bulk(Class<?> primitive, long arrayStart, Decoder decoder) {}

  private interface Decoder {
    Object decode(ColumnVector column, int first, int count);
  }

  private ColumnCopier() {}

  /** Whether {@link #copy} can take {@code column}. */
  static boolean supports(ColumnVector column, DataType type) {
    if (type instanceof StructType struct) {
      return isSparks(column)
          && column.dataType() instanceof StructType stored
          && stored.size() == struct.size()
          && IntStream.range(0, struct.size())
              .allMatch(i -> supports(column.getChild(i), struct.fields()[i].dataType()));
    }
    return column.dataType().equals(type)
        && SparkTypes.kindOf(type).filter(kind -> BULK.containsKey(kind.storage)).isPresent();
  }

  /** Other classes may fail when a NULL slot is read. */
  private static boolean isSparks(ColumnVector column) {
    return column instanceof OnHeapColumnVector || column instanceof OffHeapColumnVector;
  }

  /** Begins a batch in {@code out} with {@code count} rows from {@code first} on. */
  static void copy(ColumnVector column, int first, int count, VectorWriter out) {
    Bulk bulk = BULK.get(out.kind.storage);
    if (bulk != null && !isSparks(column)) {
      copyEach(column, first, count, out);
      return;
    }
    long address = out.beginBulk(count);
    if (bulk != null) {
      copyAll((WritableColumnVector) column, bulk, first, count, address);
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
      WritableColumnVector column, Bulk bulk, int first, int count, long address) {
    long width = column.dataType().defaultSize();
    Object stored = VectorInternals.arrayOf(column, bulk.primitive);
    Platform.copyMemory(
        stored == null ? bulk.decoder.decode(column, first, count) : stored,
        bulk.arrayStart + (stored == null ? 0 : checkedStart(stored, first, count) * width),
        null,
        address,
        count * width);
  }

  private static int checkedStart(Object array, int first, int count) {
    return Objects.checkFromIndexSize(first, count, Array.getLength(array));
  }

  private static void copyEach(ColumnVector column, int first, int count, VectorWriter out) {
    Storage storage = out.kind.storage;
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
          default -> throw new IllegalArgumentException("No bulk copy for " + storage);
        }
      }
    }
  }
}
