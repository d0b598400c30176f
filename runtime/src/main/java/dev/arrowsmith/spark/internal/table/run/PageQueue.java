package dev.arrowsmith.spark.internal.table.run;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/**
 * Pages of output in the order written. They are booked with Spark's memory manager, and go to disk
 * when it wants the memory back. Spark's own row array would keep its memory from the operators
 * that read those rows.
 */
final class PageQueue extends MemoryConsumer implements AutoCloseable {
  private final SQLMetric spilled;
  // The pages on disk all come before those in memory.
  private final Deque<SpillFile> onDisk = new ArrayDeque<>();
  private final Deque<byte[]> inMemory = new ArrayDeque<>();

  PageQueue(SQLMetric spilled) {
    super(TaskContext.get().taskMemoryManager(), MemoryMode.ON_HEAP);
    this.spilled = spilled;
  }

  void add(byte[] page) throws IOException {
    boolean fits = acquireMemory(page.length) == page.length;
    synchronized (this) {
      inMemory.add(page);
    }
    if (!fits) {
      spill();
    }
  }

  /** Takes the oldest page, or gives null if there is none. */
  synchronized byte @Nullable [] poll() throws IOException {
    SpillFile file = onDisk.peek();
    if (file == null) {
      byte[] page = inMemory.poll();
      freeMemory(page == null ? 0 : Math.min(page.length, getUsed()));
      return page;
    }
    byte[] page = file.read();
    if (file.isUsedUp()) {
      onDisk.remove().close();
    }
    return page;
  }

  /** Any thread that allocates the task's memory may come here. */
  @Override
  public synchronized long spill(long size, MemoryConsumer trigger) throws IOException {
    if (inMemory.isEmpty()) {
      return 0;
    }
    SpillFile file = new SpillFile();
    onDisk.add(file);
    spilled.add(file.write(inMemory));
    inMemory.clear();
    long freed = getUsed();
    freeMemory(freed);
    return freed;
  }

  @Override
  public synchronized void close() throws IOException {
    inMemory.clear();
    freeMemory(getUsed());
    while (!onDisk.isEmpty()) {
      onDisk.remove().close();
    }
  }
}
