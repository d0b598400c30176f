package dev.arrowsmith.spark.internal.arrow;

import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;

/**
 * Books the heap of whole groups with Spark's memory manager. They cannot be made smaller, so Spark
 * alone limits them. They are booked on the heap even where its operators work off it.
 */
public final class GroupMemory extends MemoryConsumer implements AutoCloseable {
  // This much goes unbooked, so that Spark is seldom asked and a small group always fits.
  private static final long STEP = 1 << 20;

  private final boolean givesWay;
  private volatile boolean gaveWay;

  /** One that {@code givesWay} ends its booking for good once Spark's operators run short. */
  GroupMemory(TaskContext task, boolean givesWay) {
    super(task.taskMemoryManager(), MemoryMode.ON_HEAP);
    this.givesWay = givesWay;
  }

  /** Books up to {@code bytes} in all, and says whether Spark has that much. */
  public boolean growTo(long bytes) {
    if (bytes > getUsed() + STEP && !gaveWay) {
      acquireMemory(bytes - getUsed());
    }
    return bytes <= getUsed() + STEP;
  }

  /** A large group must not keep memory from the rest of the query once it is gone. */
  public void shrinkTo(long bytes) {
    if (getUsed() > bytes + STEP) {
      keepOnly(bytes + STEP);
    }
  }

  /** A group is in use, so it cannot be spilled. Any thread of the task may come here. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public long spill(long size, MemoryConsumer trigger) {
    if (!givesWay || trigger == this) {
      return 0;
    }
    gaveWay = true;
    return keepOnly(0);
  }

  private synchronized long keepOnly(long bytes) {
    long spare = Math.max(0, getUsed() - bytes);
    freeMemory(spare);
    return spare;
  }

  @Override
  public void close() {
    keepOnly(0);
  }
}
