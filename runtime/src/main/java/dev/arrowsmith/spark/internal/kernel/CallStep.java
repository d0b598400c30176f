package dev.arrowsmith.spark.internal.kernel;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.scalar.OpenCall;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.jspecify.annotations.Nullable;

/** A step that brings a call's arguments into Arrow. */
abstract class CallStep extends Step {
  final ScalarCall call;
  final OpenCall open;
  final List<ArgumentColumn> arguments = new ArrayList<>();
  private final @Nullable MutableProjection computed;

  /** The number of selected rows. */
  int count;

  CallStep(KernelRun run, PlannedStep planned) {
    super(run, planned);
    this.call = (ScalarCall) planned.expression();
    this.open = call.open();
    List<Expression> expressions = new ArrayList<>();
    for (int position : call.columnPositions()) {
      ArgumentColumn argument = new ArgumentColumn(this, position, expressions.size());
      arguments.add(argument);
      if (argument.isComputed()) {
        expressions.add(call.child(position));
      }
    }
    this.computed = expressions.isEmpty() ? null : MutableProjection.create(Scala.seq(expressions));
    if (computed != null) {
      computed.initialize(run.partition());
    }
  }

  /** The most rows that the next batch may have. */
  int rowLimit() {
    return run.limits().rows();
  }

  /** The results as a vector, which this step keeps. */
  abstract FieldVector resultVector();

  @Override
  final void gather(long handle) {
    int limit = Math.min(rowLimit(), run.frame().rows() - (int) handle);
    for (ArgumentColumn argument : arguments) {
      limit = argument.prepare(handle, limit);
    }
    ArgumentColumn[] byRow =
        arguments.stream().filter(ArgumentColumn::isCopiedByRow).toArray(ArgumentColumn[]::new);
    count = select(limit, byRow.length == 0 ? null : (row, position) -> copy(byRow, row, position));
    for (ArgumentColumn argument : arguments) {
      argument.finish((int) handle, count);
    }
  }

  private boolean copy(ArgumentColumn[] columns, InternalRow row, int position) {
    InternalRow values = computed == null ? row : computed.apply(row);
    long bytes = 0;
    for (ArgumentColumn column : columns) {
      bytes += column.copy(column.isComputed() ? values : row, position);
    }
    return bytes < run.limits().bytes();
  }

  /** A source may close at any moment between reads, and then expects all its memory back. */
  final void releaseArguments() {
    arguments.forEach(ArgumentColumn::forget);
  }

  @Override
  public final @Nullable Object value(int position) {
    return open.value(results(), position);
  }

  @Override
  void forget() {
    super.forget();
    releaseArguments();
  }

  @Override
  void close() {
    arguments.forEach(ArgumentColumn::close);
  }
}
