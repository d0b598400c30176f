package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.spark.internal.arrow.GroupMemory;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Hands the groups of one table to a function, in the form that it takes. */
final class TableReader {
  private static final long MOST_ROWS = 1_000_000_000;

  // Object headers and boxes for a record, and room to grow for a vector.
  private static final int OVERHEAD = 2;
  // The objects around the copy of a carried row.
  private static final int CARRIED_BYTES = 96;

  private final GroupedRows rows;
  private final int table;
  private final Form form;
  private final OpenTable open;
  private final @Nullable BatchBuilder batches;
  private final @Nullable UnsafeProjection carried;
  private final GroupMemory memory;
  private final TaskContext task = TaskContext.get();
  private @Nullable GroupIterator current;

  TableReader(TableTask call, int table, GroupedRows rows, OpenTable open) {
    TableTask.Input side = call.inputs().get(table);
    this.table = table;
    this.form = open.call.signature().tables().get(table).form();
    this.rows = rows;
    this.open = open;
    this.batches =
        form.isArrow()
            ? open.own(new BatchBuilder(side.type(), side.columns(), call.limits(), open))
            : null;
    this.carried = open.call.signature().has(Feature.TAKES_CARRIED) ? call.templates() : null;
    this.memory = open.own(TaskResources.current().budget().forWholeGroups());
  }

  /** The group's next record, or null at its end. */
  @Nullable Object nextRecord() {
    InternalRow row = rows.next();
    return row == null ? null : record(row);
  }

  /** The group's next batch, or null at its end. */
  @Nullable VectorSchemaRoot nextBatch() {
    VectorSchemaRoot batch = requireNonNull(batches).next(rows);
    if (batch != null) {
      open.run.setInput(table, batch);
    }
    return batch;
  }

  /** The current group, which is empty if this table lacks its key. */
  Object group() {
    if (form == Form.ROW_LIST) {
      ArrayList<Object> records = new ArrayList<>();
      gather(row -> records.add(record(row)), records::clear, "Iterator of its records");
      return records;
    } else if (form == Form.WHOLE_BATCH) {
      BatchBuilder builder = requireNonNull(batches);
      builder.begin();
      gather(builder::add, builder::close, "Iterator<VectorSchemaRoot>");
      VectorSchemaRoot whole = builder.finish();
      open.run.setInput(table, whole);
      return whole;
    }
    current = new GroupIterator();
    return current;
  }

  /**
   * Hands each row of the group to {@code target}, and calls {@code discard} if they do not fit. So
   * a group that is too large fails its own task with a clear message, and not the executor.
   */
  private void gather(Consumer<InternalRow> target, Runnable discard, String streamingForm) {
    long count = 0;
    long bytes = 0;
    long arrowBefore = arrowBytes();
    for (InternalRow row = rows.next(); row != null; row = rows.next()) {
      count++;
      bytes +=
          row instanceof UnsafeRow binary
              ? binary.getSizeInBytes()
              : (long) Long.BYTES * row.numFields();
      bytes += carried == null ? 0 : CARRIED_BYTES;
      if (count > MOST_ROWS
          || !memory.growTo(bytes * OVERHEAD + arrowBefore - arrowBytes())
          || !add(row, target)) {
        discard.run();
        throw open.site.misuse(
            String.format(
                Locale.ROOT,
                "takes a whole group, but one has outgrown its task's memory at %,d rows and %,d bytes. Take an %s, which streams the group, or give executors more memory",
                count,
                bytes,
                streamingForm));
      }
    }
    memory.shrinkTo(bytes * OVERHEAD);
  }

  /** The task's budget books these already. */
  private long arrowBytes() {
    return batches == null ? 0 : batches.allocatedBytes();
  }

  private static boolean add(InternalRow row, Consumer<InternalRow> target) {
    try {
      target.accept(row);
      return true;
    } catch (OutOfMemoryError | OutOfMemoryException | ValueException full) {
      // The last is a column that has outgrown Arrow's offsets.
      return false;
    }
  }

  /** Ends the iterator of the current group, which the function may have kept. */
  void endGroup() {
    current = null;
  }

  private Object record(InternalRow row) {
    try {
      Object record = open.entry.readRecord(table, row);
      return carried == null ? record : open.run.carried(record, carried.apply(row).copy());
    } catch (RuntimeException cause) {
      throw open.site.failure(cause);
    }
  }

  private final class GroupIterator implements Iterator<Object> {
    /** Builds no batch, because that would end the one that the function has. */
    @Override
    public boolean hasNext() {
      try {
        open.run.requireOwnThread();
        if (current != this) {
          throw open.site.misuse("used the iterator of a group that has ended");
        }
        return rows.hasNext();
      } catch (Throwable cause) {
        throw open.run.abort(cause);
      }
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      try {
        task.killTaskIfInterrupted();
        return requireNonNull(form == Form.ROW_ITERATOR ? nextRecord() : nextBatch());
      } catch (Throwable cause) {
        throw open.run.abort(cause);
      }
    }
  }
}
