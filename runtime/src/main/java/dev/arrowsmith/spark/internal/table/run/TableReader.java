package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Hands the groups of one table to a function, in the form that it takes. */
final class TableReader {
  private final GroupedRows rows;
  private final int table;
  private final Form form;
  private final OpenTable open;
  private final @Nullable BatchBuilder batches;
  private final @Nullable GroupMemory memory;
  private final TaskContext task = TaskContext.get();
  private @Nullable GroupIterator current;

  TableReader(
      int table,
      GroupTask.Side side,
      GroupedRows rows,
      OpenTable open,
      Settings.BatchLimits limits) {
    this.table = table;
    this.form = open.call.signature().tables().get(table).form();
    this.rows = rows;
    this.open = open;
    this.batches =
        form.isArrow() ? open.newBatchBuilder(side.type(), side.columns(), limits) : null;
    this.memory =
        form.holdsWholeGroup()
            ? open.own(
                new GroupMemory(open.site, batches == null ? () -> 0 : batches::allocatedBytes))
            : null;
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
      requireNonNull(memory)
          .gather(rows, row -> records.add(record(row)), records::clear, "Iterator of its records");
      return records;
    } else if (form == Form.WHOLE_BATCH) {
      BatchBuilder builder = requireNonNull(batches);
      builder.begin();
      requireNonNull(memory)
          .gather(rows, builder::add, builder::close, "Iterator<VectorSchemaRoot>");
      VectorSchemaRoot whole = builder.finish();
      open.run.setInput(table, whole);
      return whole;
    }
    current = new GroupIterator();
    return current;
  }

  /** Ends the iterator of the current group, which the function may have kept. */
  void endGroup() {
    current = null;
  }

  private Object record(InternalRow row) {
    try {
      return open.entry.readRecord(table, row);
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
        return form == Form.ROW_ITERATOR
            ? record(requireNonNull(rows.next()))
            : requireNonNull(nextBatch());
      } catch (Throwable cause) {
        throw open.run.abort(cause);
      }
    }
  }
}
