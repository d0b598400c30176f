package dev.arrowsmith.spark.internal.arrow;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.AllocationListener;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;

/**
 * Charges a task's Arrow memory to its share of Spark's execution memory, so that sorts and
 * aggregations spill to make room. A refusal fails nothing: batches are bounded, and cannot spill.
 */
final class TaskMemoryAccount extends MemoryConsumer implements AllocationListener, AutoCloseable {
  // Spark's memory manager takes locks, so it is asked in steps and not for each buffer.
  private static final long STEP = 1 << 20;

  private final TaskContext task;
  private final AtomicLong allocated = new AtomicLong();
  private long reported;
  private long peak;

  TaskMemoryAccount(TaskContext task) {
    super(task.taskMemoryManager(), task.taskMemoryManager().getTungstenMemoryMode());
    this.task = task;
  }

  @Override
  public void onAllocation(long bytes) {
    long total = allocated.addAndGet(bytes);
    peak = Math.max(peak, total);
    if (total > reported) {
      reported = total + STEP;
      acquireMemory(reported - getUsed());
    }
  }

  @Override
  public void onRelease(long bytes) {
    // Memory that was transferred in from another allocator was never counted.
    long total = allocated.updateAndGet(before -> Math.max(0, before - bytes));
    if (reported > 2 * (total + STEP)) {
      reported = total + STEP;
      freeMemory(Math.max(0, getUsed() - reported));
    }
  }

  @Override
  public long spill(long size, MemoryConsumer trigger) {
    return 0;
  }

  @Override
  public void close() {
    reported = 0;
    freeMemory(getUsed());
    task.taskMetrics().incPeakExecutionMemory(peak);
  }
}
