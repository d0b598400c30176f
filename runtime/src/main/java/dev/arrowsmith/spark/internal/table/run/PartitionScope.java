package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.spark.internal.arrow.MemoryBudget;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** One partition of a call: its share of the task's memory, and the set-up that serves it. */
public final class PartitionScope {
  private static final int SMALLEST_PAGE = 1 << 12;
  private static final int LARGEST_PAGE = 1 << 22;

  final TableTask task;
  final List<InputRows> inputs;
  private final int index;
  private final Shared shared;
  // Taken before any row is read, so that the calls of one task get even parts.
  private final MemoryBudget.Share share = TaskResources.current().budget().forBatches();
  private @Nullable OpenTable open;
  private long pageBytes;
  private long carriedBytes;

  /**
   * What the partitions of a call share. Each task has a copy, and may run many, as under coalesce.
   */
  public static final class Shared implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int partitions;
    private transient @Nullable OpenTable idle;

    public Shared(int partitions) {
      this.partitions = partitions;
    }
  }

  PartitionScope(TableTask task, int index, Shared shared, List<InputRows> inputs) {
    this.task = task;
    this.index = index;
    this.shared = shared;
    this.inputs = inputs;
  }

  /** The function's set-up, which runs when it is first needed. */
  OpenTable open() {
    return open == null ? begin() : open;
  }

  /** An earlier partition of the task may have left its set-up. */
  private OpenTable begin() {
    OpenTable table = shared.idle == null ? new OpenTable(task, index) : shared.idle;
    shared.idle = null;
    open = table;
    table.begin(this);
    inputs.get(0).showBatchesTo(table.entry);
    return table;
  }

  /** The most bytes for a batch of input or of output. Arrow may allocate twice as many. */
  long batchRoom() {
    return share.room() / 4;
  }

  /** The most bytes for a page of output. One is written, with room to grow, while one is read. */
  int pageRoom() {
    return (int) Math.max(SMALLEST_PAGE, Math.min(LARGEST_PAGE, share.room() / 8));
  }

  void holdPages(long bytes) {
    pageBytes = bytes;
    share.hold(pageBytes + carriedBytes);
  }

  /** Books the input rows that wait to be joined to a batch's output. */
  void holdCarried(long bytes) {
    carriedBytes = bytes;
    share.hold(pageBytes + carriedBytes);
  }

  /**
   * Follows the last row. Where no partition can follow, close() may still fail a write in time.
   */
  void end() {
    share.close();
    if (open == null) {
      return;
    }
    TaskContext context = TaskContext.get();
    if (shared.idle != null
        || (context.numPartitions() == shared.partitions && context.partitionId() == index)) {
      open.close();
    } else {
      open.rest();
      shared.idle = open;
    }
  }
}
