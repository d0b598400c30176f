package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.CallSite;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Books a whole group with Spark's memory manager as it is gathered, so that one which does not fit
 * fails its own task with a clear message, and not the executor.
 */
final class GroupMemory extends MemoryConsumer implements AutoCloseable {
  private static final long STEP = 1 << 20;
  private static final long MOST_ROWS = 1_000_000_000;
  // Object headers and boxes for a record, and room to grow for a vector.
  private static final int OVERHEAD = 2;

  private final CallSite site;
  private final LongSupplier arrowBytes;

  /** The task's budget books {@code arrowBytes} already. */
  GroupMemory(CallSite site, LongSupplier arrowBytes) {
    super(TaskContext.get().taskMemoryManager(), MemoryMode.ON_HEAP);
    this.site = site;
    this.arrowBytes = arrowBytes;
  }

  /**
   * Hands each row of the group to {@code target}, and calls {@code discard} if they do not fit.
   */
  void gather(
      GroupedRows rows, Consumer<InternalRow> target, Runnable discard, String streamingForm) {
    long count = 0;
    long bytes = 0;
    long arrowBefore = arrowBytes.getAsLong();
    for (InternalRow row = rows.next(); row != null; row = rows.next()) {
      count++;
      bytes +=
          row instanceof UnsafeRow binary
              ? binary.getSizeInBytes()
              : (long) Long.BYTES * row.numFields();
      if (count > MOST_ROWS
          || !book(bytes * OVERHEAD + arrowBefore - arrowBytes.getAsLong())
          || !add(row, target)) {
        discard.run();
        throw site.misuse(
            String.format(
                Locale.ROOT,
                "takes a whole group, but one has outgrown its task's memory at %,d rows and %,d bytes. Take an %s, which streams the group, or give executors more memory",
                count,
                bytes,
                streamingForm));
      }
    }
    // A large group must not keep memory from the rest of the query once it is gone.
    long spare = getUsed() - bytes * OVERHEAD - STEP;
    if (spare > 0) {
      freeMemory(spare);
    }
  }

  private boolean book(long bytes) {
    if (bytes > getUsed() + STEP) {
      acquireMemory(bytes - getUsed());
    }
    return bytes <= getUsed() + STEP;
  }

  private static boolean add(InternalRow row, Consumer<InternalRow> target) {
    try {
      target.accept(row);
      return true;
    } catch (OutOfMemoryError
        | org.apache.arrow.memory.OutOfMemoryException
        | ValueException full) {
      // The last is a column that has outgrown Arrow's offsets.
      return false;
    }
  }

  /** The function is using the group, so it cannot be spilled. */
  @Override
  public long spill(long size, MemoryConsumer trigger) {
    return 0;
  }

  @Override
  public void close() {
    freeMemory(getUsed());
  }
}
