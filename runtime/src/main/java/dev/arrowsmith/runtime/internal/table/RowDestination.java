package dev.arrowsmith.runtime.internal.table;

import dev.arrowsmith.runtime.spi.VectorReader;
import org.jspecify.annotations.Nullable;

/** Where the checked output of a table function goes. Each method copies what it is given. */
public interface RowDestination {
  /** Says which input row the next row is to follow, by what {@link TableRun#carried} was given. */
  void carry(Object columns);

  void addRecord(Object record);

  /** Adds a row of a dynamic schema, which it checks with {@link ObjectRows}. */
  void addValues(@Nullable Object[] values);

  /** Adds rows, each with the number of its input row if the function takes vectors. */
  void addBatch(VectorReader[] columns, int rows, int @Nullable [] inputRows);
}
