package dev.arrowsmith.spark.internal.scalar.reuse;

import dev.arrowsmith.spark.internal.catalyst.LongVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * For each row, a code that stands for one column's value: the dictionary's number in the high
 * half, and the entry's in the low half. Within a JVM, equal codes mean equal values.
 */
public final class CodeVector extends LongVector {
  /** The code of a NULL, and of every row in a batch without a dictionary. */
  public static final long NONE = -1;

  private final long firstCode;
  private final @Nullable WritableColumnVector entries;
  private final @Nullable ColumnVector nulls;

  CodeVector(long firstCode, @Nullable WritableColumnVector column) {
    this.firstCode = firstCode;
    this.entries = column == null ? null : column.getDictionaryIds();
    this.nulls = column != null && column.hasNull() ? column : null;
  }

  @Override
  public long getLong(int row) {
    return entries == null || (nulls != null && nulls.isNullAt(row))
        ? NONE
        : firstCode + entries.getDictId(row);
  }
}
