package dev.arrowsmith.spark.internal.scalar.reuse;

import dev.arrowsmith.spark.internal.host.PrivateField;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Follows one column from batch to batch, and numbers the dictionaries that it meets. */
public final class DictionaryTracker {
  // Spark wraps the dictionary anew for each batch, and shows neither the wrapper nor its content.
  private static final PrivateField WRAPPER =
      new PrivateField(WritableColumnVector.class, "dictionary");
  private static final PrivateField CONTENT =
      new PrivateField(ParquetDictionary.class, "dictionary");
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  private @Nullable Object dictionary;
  private long firstCode;

  public CodeVector codes(ColumnVector column) {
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
    return WRAPPER.of(column) instanceof ParquetDictionary wrapper ? CONTENT.of(wrapper) : null;
  }
}
