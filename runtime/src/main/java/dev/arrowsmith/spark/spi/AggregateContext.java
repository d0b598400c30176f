package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.spi.CallSite;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * What one call gives its entry. The lists have a slot per parameter.
 *
 * @param constants stored values, null where the parameter is not a constant
 */
public record AggregateContext(
    CallSite site,
    List<@Nullable Object> constants,
    List<?> sparkTypes,
    Supplier<BufferAllocator> allocator) {}
