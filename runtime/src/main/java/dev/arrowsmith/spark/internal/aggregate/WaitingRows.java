package dev.arrowsmith.spark.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.spark.internal.arrow.MemoryBudget;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.TaskContext;

/**
 * The rows that wait for an {@code add} on vectors, in all the groups and calls of a task. When the
 * task's budget has no room for more, every group hands over what it has.
 */
final class WaitingRows implements AutoCloseable {
  /** Always granted, so that batches can form at all. */
  private static final long LEAST_BYTES = 256 << 10;

  private final MemoryBudget.Share share;
  private final Set<Holder> holders = new LinkedHashSet<>();
  private long bytes;

  /** A group with waiting rows. */
  interface Holder {
    /** Hands the rows to the user's method, and reports that to {@link #released}. */
    void flush();
  }

  private WaitingRows(MemoryBudget.Share share) {
    this.share = share;
  }

  static WaitingRows of(TaskResources resources) {
    return resources.once(
        WaitingRows.class,
        WaitingRows.class,
        () -> new WaitingRows(resources.budget().forBatches()));
  }

  void grew(Holder holder, long more) {
    holders.add(holder);
    bytes += more;
    if (bytes <= LEAST_BYTES) {
      share.hold(bytes);
    } else if (bytes > share.room() || !share.tryHold(bytes)) {
      requireNonNull(TaskContext.get()).killTaskIfInterrupted();
      List.copyOf(holders).forEach(Holder::flush);
    }
  }

  void released(Holder holder, long freed) {
    holders.remove(holder);
    bytes -= freed;
    share.hold(bytes);
  }

  @Override
  public void close() {
    holders.clear();
    share.close();
  }
}
