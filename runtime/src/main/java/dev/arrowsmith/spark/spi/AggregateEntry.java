package dev.arrowsmith.spark.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Signature;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** The runtime's way to one overload of an aggregate. */
public abstract class AggregateEntry extends FunctionEntry {
  private List<@Nullable Object> constants = List.of();
  private @Nullable Supplier<BufferAllocator> allocator;

  /** The parameters have the types of one row's arguments, in every form. */
  public abstract Signature signature();

  public abstract AggregateForm form();

  /**
   * Must come before all methods that run the user's code. The lists have a slot per parameter.
   *
   * @param values the stored value of each constant
   */
  public final void open(
      CallSite callSite,
      List<@Nullable Object> values,
      List<?> sparkTypes,
      Supplier<BufferAllocator> memory) {
    serve(callSite, sparkTypes);
    constants = values;
    allocator = memory;
    prepare();
  }

  /** Makes what the entry needs for its first row. */
  protected void prepare() {}

  public final BufferAllocator allocator() {
    return requireNonNull(allocator).get();
  }

  protected final @Nullable Object constant(int position) {
    return constants.get(position);
  }
}
