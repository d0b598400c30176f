package dev.arrowsmith.spark.internal.reuse;

import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Follows one column from batch to batch, and numbers the dictionaries that it meets. */
final class DictionaryTracker {
  // Spark wraps the dictionary anew for each batch, and shows neither the wrapper nor its content.
  private static final @Nullable Field WRAPPER = field(WritableColumnVector.class);
  private static final @Nullable Field CONTENT = field(ParquetDictionary.class);
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  private @Nullable Object dictionary;
  private long firstCode;

  private static @Nullable Field field(Class<?> owner) {
    try {
      Field field = owner.getDeclaredField("dictionary");
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException otherSpark) {
      return null;
    }
  }

  CodeVector codes(ColumnVector column) {
    Object current =
        column instanceof WritableColumnVector writable ? dictionaryOf(writable) : null;
    if (current == null) {
      return new CodeVector(0, null);
    }
    if (current != dictionary) {
      dictionary = current;
      firstCode = (long) (NUMBERS.incrementAndGet() & Integer.MAX_VALUE) << Integer.SIZE;
    }
    return new CodeVector(firstCode, (WritableColumnVector) column);
  }

  private static @Nullable Object dictionaryOf(WritableColumnVector column) {
    try {
      return WRAPPER != null
              && CONTENT != null
              && WRAPPER.get(column) instanceof ParquetDictionary wrapper
          ? CONTENT.get(wrapper)
          : null;
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
