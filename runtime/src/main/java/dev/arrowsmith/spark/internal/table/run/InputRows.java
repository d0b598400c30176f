package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.spark.spi.TableEntry;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The rows of one partition, from Spark's rows or straight from its columns. */
public final class InputRows {
  // Some of Spark's sources never look whether their task has been cancelled.
  private static final int ROWS_PER_CHECK = 4096;
  private final scala.collection.@Nullable Iterator<InternalRow> rows;
  private final scala.collection.@Nullable Iterator<ColumnarBatch> batches;
  private final SQLMetric counted;
  private @Nullable ColumnarBatch batch;
  private int position;
  private int size;
  private int uncheckedRows;
  private boolean ended;
  private Consumer<ColumnarBatch> listener = unused -> {};

  private InputRows(
      scala.collection.@Nullable Iterator<InternalRow> rows,
      scala.collection.@Nullable Iterator<ColumnarBatch> batches,
      SQLMetric counted) {
    this.rows = rows;
    this.batches = batches;
    this.counted = counted;
  }

  public static InputRows ofRows(scala.collection.Iterator<InternalRow> rows, SQLMetric counted) {
    return new InputRows(rows, null, counted);
  }

  public static InputRows ofBatches(
      scala.collection.Iterator<ColumnarBatch> batches, SQLMetric counted) {
    return new InputRows(null, batches, counted);
  }

  /** The next row, valid until the one after it is asked for. Null at the end. */
  @Nullable InternalRow next() {
    if (rows == null) {
      ColumnarBatch columns = columns();
      return columns == null ? null : columns.getRow(position++);
    } else if (!ended && rows.hasNext()) {
      count(1);
      return rows.next();
    }
    ended = true;
    return null;
  }

  /** The batch that holds the next row. Null at the end, or if the input is rows. */
  @Nullable ColumnarBatch columns() {
    while (position == size) {
      if (batch != null) {
        batch.closeIfFreeable();
        batch = null;
      }
      if (batches == null || ended) {
        return null;
      } else if (batches.hasNext()) {
        batch = batches.next();
        position = 0;
        size = batch.numRows();
        count(size);
        listener.accept(batch);
      } else {
        ended = true;
      }
    }
    return batch;
  }

  private void count(int read) {
    counted.add(read);
    uncheckedRows += read;
    if (uncheckedRows >= ROWS_PER_CHECK) {
      uncheckedRows = 0;
      TaskContext.get().killTaskIfInterrupted();
    }
  }

  /** Tells {@code entry} of the current batch, and of each one after it. */
  void showBatchesTo(TableEntry entry) {
    listener = entry::setBatch;
    if (batch != null) {
      listener.accept(batch);
    }
  }

  boolean isColumnar() {
    return batches != null;
  }

  /** Where the next row is in {@link #columns}. */
  int position() {
    return position;
  }

  void skip(int count) {
    position += count;
  }
}
