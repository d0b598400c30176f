package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.spark.spi.FromSpark;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;

/** The calls of a function on values. Each input row is a group, of one call or none. */
final class ValueFeed implements Feed {
  private final LateralTask task;
  private final PartitionScope partition;
  private final InputRows input;
  private final int[] required;
  private final @Nullable UnsafeProjection templates;
  private final boolean outer;
  private final boolean terminates;
  private @Nullable OpenTable open;
  private @Nullable InternalRow row;
  private boolean callIsDue;

  ValueFeed(LateralTask task, PartitionScope partition, InputRows input) {
    this.task = task;
    this.partition = partition;
    this.input = input;
    this.required =
        task.varying()
            .filter(i -> !task.call().parameter(i).isNullable())
            .map(i -> ((BoundReference) task.arguments().get(i)).ordinal())
            .toArray();
    this.outer = task.lateral().outer();
    this.templates =
        task.carried().isEmpty() && !outer
            ? null
            : OutputRows.templates(task.carried(), task.call().schema());
    this.terminates = task.call().signature().has(TableSignature.Feature.TERMINATES);
  }

  @Override
  public boolean nextGroup() {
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
    if (open == null) {
      open = task.open(partition);
      input.showBatchesTo(open.entry);
    }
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
  public boolean nextCall() {
    boolean due = callIsDue;
    callIsDue = false;
    return due;
  }

  @Override
  public @Nullable Object invoke() throws Throwable {
    return open().entry.evalRow(requireNonNull(row));
  }

  @Override
  public void endGroup() {
    if (terminates) {
      open().run.closeInstance();
    }
    if (outer) {
      open().output.addUnmatched(1);
    }
  }

  @Override
  public OpenTable open() {
    return requireNonNull(open);
  }
}
