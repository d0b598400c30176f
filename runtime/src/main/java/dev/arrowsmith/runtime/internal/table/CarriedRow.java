package dev.arrowsmith.runtime.internal.table;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.Carried;
import org.jspecify.annotations.Nullable;

/**
 * A row of a table.
 *
 * @param columns what the {@link RowDestination} needs to repeat the row
 * @param group tells the row's group from all others, of any call
 */
record CarriedRow<R>(R value, Object columns, Object group) implements Carried<R> {
  @Override
  public <O> Carried<O> with(O other) {
    return new CarriedRow<>(
        requireNonNull(other, "A carried row's value cannot be null"), columns, group);
  }

  /** The columns' values do not count, since they are only those that the query uses. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CarriedRow<?> row && columns == row.columns && value.equals(row.value);
  }

  @Override
  public int hashCode() {
    return 31 * System.identityHashCode(columns) + value.hashCode();
  }

  @Override
  public String toString() {
    return "Carried[" + value + "]";
  }
}
