package dev.arrowsmith.spark.internal.kernel;

import dev.arrowsmith.runtime.spi.ArrowFields;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import dev.arrowsmith.spark.internal.arrow.ArrowSetter;
import dev.arrowsmith.spark.internal.arrow.ColumnCopier;
import dev.arrowsmith.spark.internal.arrow.Vectors;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a call as Arrow data. For each batch it takes the cheapest way that is open:
 * sharing memory that is Arrow already, copying a column in bulk, or copying row by row.
 */
final class ArgumentColumn {
  private final KernelRun run;
  private final String name;
  private final ValueType type;
  private final Expression expression;
  private final boolean contiguous;
  private final int chainedStep;
  private final int ordinal;
  private final ArrowSetter setter;
  private final VectorWriter writer;
  private final long slotBytes;
  private final long budget;

  private @Nullable FieldVector shared;
  private int sharedStart;
  private @Nullable ColumnVector bulk;
  private int count;
  private @Nullable FieldVector vector;

  /** {@code computedOrdinal} is the argument's place among those that {@link #isComputed}. */
  ArgumentColumn(CallStep step, int position, int computedOrdinal) {
    this.run = step.run;
    this.name = step.call.signature().parameterAt(position).name();
    this.type = step.call.vectorType(position);
    this.expression = step.call.child(position);
    this.contiguous = !step.planned.isGuarded();
    this.chainedStep = chainedStep(step.planned);
    this.ordinal = expression instanceof BoundReference input ? input.ordinal() : computedOrdinal;
    this.setter = ArrowSetter.of(type);
    this.writer = new VectorWriter(type, run.allocator());
    this.slotBytes = writer.slotBytes();
    this.budget = run.limits().bytes() / step.call.columnPositions().length;
  }

  /** The call whose results are this argument, row for row, or -1. */
  private int chainedStep(PlannedStep consumer) {
    if (!(expression instanceof KernelResult result)) {
      return -1;
    }
    PlannedStep producer = run.planned(result.index());
    boolean aligned =
        producer.kind() == PlannedStep.Kind.KERNEL
            && producer.guard().equals(consumer.guard())
            && ArrowFields.matches(
                ArrowFields.of(name, ((ScalarCall) producer.expression()).signature().result()),
                type);
    return aligned ? result.index() : -1;
  }

  /** Whether the value comes from an expression, and not straight from an input column or call. */
  boolean isComputed() {
    return chainedStep < 0 && !(expression instanceof BoundReference);
  }

  /** Whether this batch shares the memory of the node's input. */
  boolean isBorrowed() {
    return shared != null && chainedStep < 0;
  }

  boolean isCopiedByRow() {
    return shared == null && bulk == null;
  }

  /** Chooses the way for a batch that starts at {@code handle}, and lowers its limit if need be. */
  int prepare(long handle, int limit) {
    if (chainedStep >= 0) {
      CallStep producer = (CallStep) run.step(chainedStep);
      int position = producer.compute(handle);
      return share(
          producer.resultVector(), position, Math.min(limit, producer.resultsFrom(position)));
    }
    ColumnVector column = contiguous && !isComputed() ? run.frame().column(ordinal) : null;
    if (column instanceof ArrowColumnVector arrow
        && arrow.getValueVector() instanceof FieldVector source
        && ArrowFields.matches(source.getField(), type)) {
      return share(source, (int) handle, limit);
    }
    if (column != null && ColumnCopier.supports(column, expression.dataType())) {
      bulk = column;
      return (int) Math.min(limit, Math.max(1, budget / slotBytes));
    }
    writer.begin(limit);
    return limit;
  }

  private int share(FieldVector source, int start, int limit) {
    shared = source;
    sharedStart = start;
    int rows = limit;
    while (rows > 1
        && (long) source.getBufferSizeFor(start + rows) - source.getBufferSizeFor(start) > budget) {
      rows /= 2;
    }
    return rows;
  }

  /** Copies one row's value from {@code values}, and returns the batch's size so far. */
  long copy(InternalRow values, int position) {
    setter.set(writer, position, values, ordinal);
    return writer.bytesWritten() + (position + 1) * slotBytes;
  }

  void finish(int firstRow, int rows) {
    count = rows;
    if (shared != null) {
      vector = Vectors.slice(shared, sharedStart, rows);
    } else if (bulk != null) {
      ColumnCopier.copy(bulk, firstRow, rows, writer);
    }
  }

  VectorReader reader() {
    return shared == null ? writer.toReader(count) : VectorReader.of(vector(), type, name);
  }

  /** The batch as a vector, which this column keeps. */
  FieldVector vector() {
    if (vector == null) {
      vector = writer.toVector(name, count);
    }
    return vector;
  }

  void forget() {
    if (vector != null) {
      vector.close();
    }
    vector = null;
    shared = null;
    bulk = null;
  }

  void close() {
    writer.close();
  }
}
