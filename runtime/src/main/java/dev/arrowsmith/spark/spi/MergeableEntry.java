package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.spi.StateType;
import org.jspecify.annotations.Nullable;

/**
 * The entry of a class with {@code add}, {@code merge} and {@code result}.
 *
 * @param <S> the user's class
 */
public abstract class MergeableEntry<S> extends AggregateEntry {
  public abstract StateType<S> stateType();

  /** Takes a stored value or a vector for each parameter that is not a constant. */
  public abstract void add(S state, @Nullable Object[] arguments);

  /** The result as a stored value. */
  public abstract @Nullable Object result(S state);
}
