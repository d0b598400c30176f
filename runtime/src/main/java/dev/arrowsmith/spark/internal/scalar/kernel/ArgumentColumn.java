package dev.arrowsmith.spark.internal.scalar.kernel;

import dev.arrowsmith.spark.internal.arrow.ColumnBuilder;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import java.util.function.IntFunction;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * One argument of a call as Arrow data: a column of the input, a literal, or the results of an
 * earlier step. For each batch it takes the cheapest way that is open: sharing memory that is Arrow
 * already, copying a column in bulk, or copying row by row.
 */
final class ArgumentColumn {
  final ColumnBuilder builder;

  private final KernelRun run;
  private final Expression source;

  ArgumentColumn(KernelRun run, ScalarCall call, int position) {
    String name = call.signature().parameterAt(position).name();
    this.builder = new ColumnBuilder(name, call.vectorType(position), call.zone(), run.allocator());
    this.run = run;
    this.source = call.child(position);
  }

  /** Takes up to {@code count} selected rows, ending at about {@code bytes}; returns how many. */
  int take(Selection rows, int count, long bytes) {
    if (source instanceof KernelResult result) {
      Step producer = run.step(result.index());
      return share(producer.resultVector(), producer.position(rows.handleAt(0)), count);
    }
    long slotBytes = builder.slotBytes;
    int fitting = (int) Math.min(count, Math.max(1, bytes / Math.max(1, slotBytes)));
    if (source instanceof Literal literal) {
      InternalRow value = new GenericInternalRow(new Object[] {literal.value()});
      return copy(position -> value, 0, fitting, bytes);
    }
    int ordinal = ((BoundReference) source).ordinal();
    ColumnVector column = rows.hasGaps() ? null : run.frame().column(ordinal);
    FieldVector values = builder.shareable(column);
    if (values != null) {
      return share(values, rows.rowAt(0), count);
    }
    if (column != null && ColumnBuilder.canCopy(column, source.dataType())) {
      builder.copy(column, rows.rowAt(0), fitting);
      return fitting;
    }
    if (run.frame() instanceof RowBuffer stored
        && builder.writer.kind.isFixedWidth()
        && (slotBytes == Integer.BYTES || slotBytes == Long.BYTES)) {
      stored.copyNumbers(ordinal, rows, fitting, builder.writer);
      return fitting;
    }
    IntFunction<InternalRow> cursor = run.frame().newCursor();
    return copy(position -> cursor.apply(rows.rowAt(position)), ordinal, fitting, bytes);
  }

  private int share(FieldVector values, int start, int count) {
    builder.share(values, start);
    long bytes = run.limits().bytes();
    int rows = count;
    while (rows > 1
        && (long) values.getBufferSizeFor(start + rows) - values.getBufferSizeFor(start) > bytes) {
      rows /= 2;
    }
    return rows;
  }

  private int copy(IntFunction<InternalRow> rowAt, int ordinal, int count, long bytes) {
    builder.begin(count);
    int position = 0;
    do {
      builder.set(position, rowAt.apply(position), ordinal);
      position++;
    } while (position < count && builder.bytes(position) < bytes);
    return position;
  }
}
