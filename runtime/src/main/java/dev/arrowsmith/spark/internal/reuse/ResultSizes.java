package dev.arrowsmith.spark.internal.reuse;

import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a kept result takes, erring on the high side. */
final class ResultSizes {
  private static final long BOX = 24;
  private static final long OBJECT = 64;

  private ResultSizes() {}

  static long of(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return 0;
    } else if (value instanceof UTF8String text) {
      return OBJECT + text.numBytes();
    } else if (value instanceof UnsafeArrayData array) {
      return OBJECT + array.getSizeInBytes();
    } else if (value instanceof ArrayData array) {
      return ofAll(array.array());
    } else if (value instanceof MapData map) {
      return OBJECT + of(map.keyArray()) + of(map.valueArray());
    } else if (value instanceof GenericInternalRow struct) {
      return ofAll(struct.values());
    }
    return value instanceof Decimal ? 3 * OBJECT : BOX;
  }

  private static long ofAll(Object[] values) {
    long bytes = OBJECT + (long) Long.BYTES * values.length;
    for (Object value : values) {
      bytes += of(value);
    }
    return bytes;
  }
}
