package dev.arrowsmith.runtime.internal;

import java.util.function.Function;

/**
 * A value for each class, which is worked out when first asked for and lives as long as the class.
 */
public final class PerClass<T> extends ClassValue<T> {
  private final Function<Class<?>, T> compute;

  public PerClass(Function<Class<?>, T> compute) {
    this.compute = compute;
  }

  @Override
  protected T computeValue(Class<?> type) {
    return compute.apply(type);
  }
}
