package dev.arrowsmith.spark.internal.host;

import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** Leads from an allocator to its buffers, to which Spark's Arrow has no public way. */
public final class AllocatorInternals {
  private static final PrivateField OWNER =
      new PrivateField(AllocationManager.class, "owningLedger");
  private static final PrivateField FACTORY =
      new PrivateField(RootAllocator.class.getSuperclass(), "allocationManagerFactory");

  private AllocatorInternals() {}

  /** Makes {@code allocator} get its memory from {@code factory}, and returns its former one. */
  public static AllocationManager.Factory replaceFactory(
      BufferAllocator allocator, AllocationManager.Factory factory) {
    if (OWNER.exists()
        && FACTORY.of(allocator) instanceof AllocationManager.Factory former
        && FACTORY.set(allocator, factory)) {
      return former;
    }
    throw new IllegalStateException("This Arrow version needs a later arrowsmith-runtime");
  }

  /** What counts the references to an allocation, or null once it is free. */
  public static @Nullable ReferenceManager ledgerOf(AllocationManager allocation) {
    return (ReferenceManager) OWNER.of(allocation);
  }
}
