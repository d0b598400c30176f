package dev.arrowsmith.spark.internal.scalar.kernel;

import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import dev.arrowsmith.spark.internal.arrow.ArrowSetter;
import dev.arrowsmith.spark.internal.arrow.ColumnCopier;
import dev.arrowsmith.spark.internal.arrow.Vectors;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import java.util.function.IntFunction;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a call as Arrow data: a column of the input, a literal, or the results of an
 * earlier step. For each batch it takes the cheapest way that is open: sharing memory that is Arrow
 * already, copying a column in bulk, or copying row by row.
 */
final class ArgumentColumn {
  private final KernelRun run;
  private final String name;
  private final ValueType type;
  private final Expression source;
  private final ArrowSetter setter;
  private final VectorWriter writer;
  private final long slotBytes;

  private @Nullable FieldVector shared;
  private int sharedStart;
  private @Nullable FieldVector vector;

  ArgumentColumn(KernelRun run, ScalarCall call, int position) {
    this.run = run;
    this.name = call.signature().parameterAt(position).name();
    this.type = call.vectorType(position);
    this.source = call.child(position);
    this.setter = ArrowSetter.of(type);
    this.writer = new VectorWriter(type, run.allocator());
    this.slotBytes = writer.slotBytes();
  }

  /** Takes up to {@code count} selected rows, ending at about {@code bytes}; returns how many. */
  int take(Selection rows, int count, long bytes) {
    if (source instanceof KernelResult result) {
      Step producer = run.step(result.index());
      return share(producer.resultVector(), producer.position(rows.handleAt(0)), count);
    }
    int fitting = (int) Math.min(count, Math.max(1, bytes / Math.max(1, slotBytes)));
    if (source instanceof Literal literal) {
      InternalRow value = new GenericInternalRow(new Object[] {literal.value()});
      return copy(position -> value, 0, fitting, bytes);
    }
    int ordinal = ((BoundReference) source).ordinal();
    ColumnVector column = rows.hasGaps() ? null : run.frame().column(ordinal);
    if (column instanceof ArrowColumnVector arrow
        && arrow.getValueVector() instanceof FieldVector values
        && ArrowFields.matches(values.getField(), type)) {
      return share(values, rows.rowAt(0), count);
    }
    if (column != null && ColumnCopier.supports(column, source.dataType())) {
      ColumnCopier.copy(column, rows.rowAt(0), fitting, writer);
      return fitting;
    }
    if (run.frame() instanceof RowBuffer stored
        && type.kind().isFixedWidth()
        && (slotBytes == Integer.BYTES || slotBytes == Long.BYTES)) {
      stored.copyNumbers(ordinal, rows, fitting, writer);
      return fitting;
    }
    IntFunction<InternalRow> cursor = run.frame().newCursor();
    return copy(position -> cursor.apply(rows.rowAt(position)), ordinal, fitting, bytes);
  }

  private int share(FieldVector values, int start, int count) {
    shared = values;
    sharedStart = start;
    long bytes = run.limits().bytes();
    int rows = count;
    while (rows > 1
        && (long) values.getBufferSizeFor(start + rows) - values.getBufferSizeFor(start) > bytes) {
      rows /= 2;
    }
    return rows;
  }

  private int copy(IntFunction<InternalRow> rowAt, int ordinal, int count, long bytes) {
    writer.begin(count);
    int position = 0;
    do {
      setter.set(writer, position, rowAt.apply(position), ordinal);
      position++;
    } while (position < count && writer.bytesWritten() + position * slotBytes < bytes);
    return position;
  }

  /** The first {@code count} of the rows taken. */
  VectorReader reader(int count) {
    return shared == null ? writer.toReader(count) : VectorReader.of(vector(count), type, name);
  }

  /** The first {@code count} of the rows taken, as a vector that lasts until {@link #release}. */
  FieldVector vector(int count) {
    FieldVector made =
        shared == null ? writer.toVector(name, count) : Vectors.slice(shared, sharedStart, count);
    vector = made;
    return made;
  }

  void release() {
    if (vector != null) {
      vector.close();
    }
    vector = null;
    shared = null;
  }

  void close() {
    writer.close();
  }
}
