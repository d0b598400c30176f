package dev.arrowsmith.runtime;

import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * Takes the output of a table function as Arrow batches. What is emitted is copied at once, and
 * must match the function's schema. Use it only on the thread that called the function.
 */
public interface BatchSink {
  /**
   * An empty batch of the output schema, to fill and then {@link #emit(int)}. The runtime owns it.
   * It has room for as many rows as the last input batch; beyond that, use {@code setSafe}.
   */
  VectorSchemaRoot batch();

  /**
   * Sends the first {@code rows} rows of the last {@link #batch}, which is then no longer valid. A
   * function with vector arguments must send one row per input row.
   */
  void emit(int rows);

  /**
   * The same for a function with vector arguments, where output row {@code i} belongs to input row
   * {@code inputRows[i]}.
   */
  void emit(int rows, int[] inputRows);

  /** Sends a batch that stays the caller's. Its columns are matched by name. */
  void emit(VectorSchemaRoot batch);
}
