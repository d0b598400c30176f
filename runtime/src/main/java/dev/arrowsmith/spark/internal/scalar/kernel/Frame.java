package dev.arrowsmith.spark.internal.scalar.kernel;

import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The input rows that are at hand. */
interface Frame {
  int rows();

  boolean isNull(int row, int ordinal);

  /** The column at {@code ordinal}, if the input is columnar. */
  @Nullable ColumnVector column(int ordinal);

  /** A view of one row at a time. Each reader needs its own. */
  IntFunction<InternalRow> newCursor();
}
