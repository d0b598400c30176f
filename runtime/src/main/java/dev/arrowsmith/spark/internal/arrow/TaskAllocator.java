package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.spark.internal.host.AllocatorInternals;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.spark.sql.util.ArrowUtils;
import org.jspecify.annotations.Nullable;

/**
 * A child of Spark's root allocator that frees what is still allocated when it is closed. Arrow
 * only reports a leak.
 */
final class TaskAllocator implements AllocationManager.Factory, AutoCloseable {
  private static final int FEWEST_TO_SWEEP = 64;

  final BufferAllocator allocator;
  private final AllocationManager.Factory arrows;
  private final List<AllocationManager> allocations = new ArrayList<>();
  private int sweepAt = FEWEST_TO_SWEEP;

  TaskAllocator(String name, AllocationListener listener) {
    this.allocator =
        ArrowUtils.rootAllocator().newChildAllocator(name, listener, 0, Long.MAX_VALUE);
    // Allocators that a function makes of this one inherit its factory.
    this.arrows = AllocatorInternals.replaceFactory(allocator, this);
  }

  @Override
  public synchronized AllocationManager create(BufferAllocator accountant, long size) {
    if (allocations.size() == sweepAt) {
      allocations.removeIf(allocation -> ledgerOf(allocation) == null);
      sweepAt = FEWEST_TO_SWEEP + 2 * allocations.size();
    }
    AllocationManager allocation = arrows.create(accountant, size);
    allocations.add(allocation);
    return allocation;
  }

  @Override
  public ArrowBuf empty() {
    return arrows.empty();
  }

  /** Null once the memory is free, or belongs to an allocator outside the task. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable ReferenceManager ledgerOf(AllocationManager allocation) {
    ReferenceManager ledger = AllocatorInternals.ledgerOf(allocation);
    BufferAllocator owner = ledger == null ? null : ledger.getAllocator();
    while (owner != null && owner != allocator) {
      owner = owner.getParentAllocator();
    }
    return owner == null ? null : ledger;
  }

  /** Frees everything, and then fails if a function had left something. */
  @Override
  public synchronized void close() {
    long leaked = allocator.getAllocatedMemory();
    for (AllocationManager allocation : allocations) {
      for (ReferenceManager ledger = ledgerOf(allocation);
          ledger != null && ledger.getRefCount() > 0;
          ledger = ledgerOf(allocation)) {
        ledger.release(ledger.getRefCount());
      }
    }
    allocations.clear();
    closeTree(allocator);
    if (leaked > 0) {
      throw new IllegalStateException(
          "Memory was leaked: a function left "
              + leaked
              + " bytes of Arrow buffers open when its task ended. Close each vector and buffer that you allocate");
    }
  }

  private static void closeTree(BufferAllocator parent) {
    List.copyOf(parent.getChildAllocators()).forEach(TaskAllocator::closeTree);
    parent.close();
  }
}
