package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.Analysis;
import org.jspecify.annotations.Nullable;

/** The generated call of a function's {@code analyze} method. */
@FunctionalInterface
public interface Analyze {
  /**
   * Both arrays have a slot per parameter.
   *
   * @param constants the Java value of each constant
   * @param shapes the Arrow schema of each table, and the field of each other argument
   */
  @Nullable Analysis analyze(@Nullable Object[] constants, Object[] shapes) throws Throwable;
}
