package dev.arrowsmith.runtime.internal.type;

import dev.arrowsmith.runtime.spi.ResultLimits;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The conversions between a Java time and its stored number, for code that learns the type as it
 * runs. Generated code calls the same methods directly.
 *
 * @param name ends the names of the methods for this time in {@code StateInput} and {@code
 *     StateOutput}, and names its factory in {@code Values}. Stored aggregate state depends on it.
 */
public record TimeCodec<T>(
    String name,
    Class<T> javaClass,
    LongFunction<T> load,
    BiFunction<ResultLimits, T, @Nullable T> fit,
    ToLongFunction<T> store) {

  /** The stored number of {@code time}, or null if it overflows and {@code limits} allow that. */
  public @Nullable Long stored(Object time, ResultLimits limits) {
    T fitted = fit.apply(limits, javaClass.cast(time));
    return fitted == null ? null : store.applyAsLong(fitted);
  }
}
