package dev.arrowsmith.spark.spi;

import org.jspecify.annotations.Nullable;

/** The entry of a static method on a whole group. */
public abstract class GroupEntry extends AggregateEntry {
  /**
   * The result as a stored value.
   *
   * @param columns for each parameter that is not a constant, a vector or a container of stored
   *     values
   */
  public abstract @Nullable Object result(Object[] columns, int rows);

  @Override
  public final AggregateForm form() {
    return AggregateForm.WHOLE_GROUP;
  }
}
