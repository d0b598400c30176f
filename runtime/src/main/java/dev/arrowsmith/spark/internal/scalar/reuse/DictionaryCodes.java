package dev.arrowsmith.spark.internal.scalar.reuse;

import org.apache.spark.sql.vectorized.ColumnVector;

/** The codes of one column's values, batch after batch, for a reader outside this package. */
public final class DictionaryCodes {
  private final DictionaryTracker tracker = new DictionaryTracker();

  public CodeVector of(ColumnVector column) {
    return tracker.codes(column);
  }
}
