package dev.arrowsmith.spark.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.function.Entries;
import dev.arrowsmith.spark.internal.scalar.ExternalValues;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's way to one overload of an aggregate. An instance serves one thread. It has no
 * nested types, which in a generated subclass would hide the user's.
 */
public abstract class AggregateEntry {
  private @Nullable AggregateContext call;
  private ResultLimits limits = ResultLimits.ANSI;

  /** An instance of a class that a descriptor lists. */
  public static AggregateEntry of(Class<?> entryClass) {
    return Entries.create(entryClass.asSubclass(AggregateEntry.class));
  }

  /** The parameters have the types of one row's arguments, in every form. */
  public abstract Signature signature();

  public abstract AggregateForm form();

  /** Must come before all methods that run the user's code. */
  public final void open(AggregateContext opened) {
    call = opened;
    limits = opened.site().limits();
    prepare();
  }

  /** Makes what the entry needs for its first row. */
  protected void prepare() {}

  public final CallSite site() {
    return requireNonNull(call).site();
  }

  public final BufferAllocator allocator() {
    return requireNonNull(call).allocator().get();
  }

  protected final ResultLimits limits() {
    return limits;
  }

  protected final @Nullable Object constant(int position) {
    return requireNonNull(call).constants().get(position);
  }

  protected final Object argumentType(int position) {
    return requireNonNull(call).sparkTypes().get(position);
  }

  /** Describes what the user's code threw, given the stored arguments of one row or none. */
  protected final FunctionException failure(Throwable cause, @Nullable Object... arguments) {
    return site().showsValues()
        ? site()
            .failure(
                cause,
                ExternalValues.describe(signature(), requireNonNull(call).sparkTypes(), arguments))
        : site().failure(cause);
  }
}
