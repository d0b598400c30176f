package dev.arrowsmith.spark.internal.scalar.reuse;

import dev.arrowsmith.spark.internal.host.VectorInternals;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Follows one column from batch to batch, and numbers the dictionaries that it meets. */
public final class DictionaryTracker {
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  private @Nullable Object dictionary;
  private long firstCode;

  public CodeVector codes(ColumnVector column) {
    Object current = VectorInternals.dictionaryOf(column);
    if (current == null) {
      return new CodeVector(0, null);
    }
    if (current != dictionary) {
      dictionary = current;
      firstCode = (long) (NUMBERS.incrementAndGet() & Integer.MAX_VALUE) << Integer.SIZE;
    }
    return new CodeVector(firstCode, (WritableColumnVector) column);
  }
}
