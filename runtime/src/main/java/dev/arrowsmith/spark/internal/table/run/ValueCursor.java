package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.spi.FromSpark;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;

/** Calls a function on values. Each input row is a group, of one call or none. */
final class ValueCursor extends TableCursor {
  private final InputRows input;
  private final int[] required;
  private final @Nullable UnsafeProjection templates;
  private final boolean outer;
  private @Nullable InternalRow row;

  ValueCursor(PartitionScope partition) {
    super(partition);
    this.input = partition.inputs.get(0);
    List<Parameter> parameters = task.call().signature().call().columns();
    this.required =
        IntStream.range(0, parameters.size())
            .filter(i -> !parameters.get(i).isNullable())
            .map(i -> task.inputs().get(0).columns().get(i).ordinal())
            .toArray();
    this.outer = task.join().outer();
    this.templates = task.join().carried().isEmpty() && !outer ? null : task.templates();
  }

  @Override
  boolean nextGroup() {
    InternalRow next;
    do {
      next = input.next();
      if (next == null) {
        return false;
      }
      callIsDue = hasArguments(next);
    } while (!callIsDue && !outer);
    if (row != next) {
      row = next;
    }
    OpenTable open = open();
    if (templates != null) {
      open.output.setInputRow(0, templates.apply(next));
    }
    if (callIsDue) {
      open.run.beginGroup(null);
    }
    return true;
  }

  private boolean hasArguments(InternalRow next) {
    for (int ordinal : required) {
      if (FromSpark.isNull(next, ordinal)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public @Nullable Object invoke() throws Throwable {
    return open().entry.evalRow(requireNonNull(row));
  }
}
