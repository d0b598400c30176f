package dev.arrowsmith.spark.internal.aggregate;

import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call for all the groups of a task.
 *
 * @param <G> what it keeps per group
 */
interface GroupRunner<G> {
  G create();

  void add(G group, InternalRow input);

  /** May use up {@code other}. */
  void merge(G group, G other);

  /** The result as a stored value. More rows may follow. */
  @Nullable Object result(G group);

  byte[] save(G group);

  G load(byte[] stored);
}
