package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.spi.RowWriter;
import java.lang.reflect.Constructor;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.ExternalAppendOnlyUnsafeRowArray;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/** Output that waits to be read: a page of rows, and beyond that Spark's spilling row array. */
final class HeldRows implements AutoCloseable {
  private static final int PAGE_BYTES = 1 << 22;

  final RowWriter writer;
  private final UnsafeRow row;
  private final SQLMetric spilled;
  private int position;
  private @Nullable ExternalAppendOnlyUnsafeRowArray overflow;
  private scala.collection.@Nullable Iterator<UnsafeRow> overflowRows;

  HeldRows(int carried, ValueType schema, SQLMetric spilled) {
    this.writer = new RowWriter(carried, schema);
    this.row = new UnsafeRow(carried + schema.members().size());
    this.spilled = spilled;
  }

  /** The row that the writer has not yet finished. */
  UnsafeRow unfinished() {
    writer.peek(row);
    return row;
  }

  void finishRow() {
    writer.finish();
    if (writer.size() > PAGE_BYTES) {
      movePage();
    }
  }

  boolean isEmpty() {
    return writer.size() == 0 && overflow == null;
  }

  /**
   * The next row, valid until another is read or written. After the last, null, and all is empty.
   */
  @Nullable UnsafeRow next() {
    if (overflow != null) {
      if (overflowRows == null) {
        overflowRows = overflow.generateIterator();
      }
      if (overflowRows.hasNext()) {
        return overflowRows.next();
      }
      close();
    }
    if (position < writer.size()) {
      position = writer.read(position, row);
      return row;
    }
    position = 0;
    writer.clear();
    return null;
  }

  private void movePage() {
    // A function that pushes without end returns to Spark nowhere else.
    TaskContext.get().killTaskIfInterrupted();
    if (overflow == null) {
      overflow = newArray();
    }
    for (int at = 0; at < writer.size(); ) {
      at = writer.read(at, row);
      overflow.add(row);
    }
    writer.clear();
  }

  /**
   * The constructor's thresholds differ between Spark versions. The first is the number of rows to
   * keep from the memory manager, and the others would force a spill that it has not asked for.
   */
  private static ExternalAppendOnlyUnsafeRowArray newArray() {
    Constructor<?> constructor =
        Stream.of(ExternalAppendOnlyUnsafeRowArray.class.getConstructors())
            .min(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
    Object[] thresholds =
        Stream.of(constructor.getParameterTypes())
            .map(type -> type == int.class ? (Object) Integer.MAX_VALUE : (Object) Long.MAX_VALUE)
            .toArray();
    thresholds[0] = 0;
    try {
      return (ExternalAppendOnlyUnsafeRowArray) constructor.newInstance(thresholds);
    } catch (ReflectiveOperationException | IllegalArgumentException unknownSpark) {
      throw new IllegalStateException(
          "This Spark version cannot spill a table function's output", unknownSpark);
    }
  }

  @Override
  public void close() {
    if (overflow != null) {
      spilled.add(overflow.spillSize());
      overflow.clear();
      overflow = null;
      overflowRows = null;
    }
  }
}
