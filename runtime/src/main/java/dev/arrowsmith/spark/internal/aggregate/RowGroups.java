package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.spi.MergeableEntry;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.jspecify.annotations.Nullable;

/**
 * Runs a class whose {@code add} takes one row.
 *
 * @param <S> the user's class
 */
final class RowGroups<S> implements GroupRunner<S> {
  private final MergeableEntry<S> entry;
  private final Expression[] children;
  private final boolean[] skipsNull;
  private final @Nullable Object[] arguments;
  private boolean initialized;

  RowGroups(AggregateCall call, List<Expression> children, MergeableEntry<S> entry) {
    this.entry = entry;
    this.children = children.toArray(Expression[]::new);
    this.skipsNull = call.skipsNull();
    this.arguments = new Object[children.size() - 1];
  }

  @Override
  public S create() {
    return entry.stateType().create(entry.site());
  }

  @Override
  public void add(S group, InternalRow input) {
    if (!initialized) {
      initialized = true;
      // Under observe, Spark leaves expressions such as rand() among the arguments.
      for (Expression child : children) {
        Trees.all(child, Nondeterministic.class)
            .forEach(each -> each.initialize(TaskContext.getPartitionId()));
      }
    }
    boolean skipped = children[arguments.length].eval(input) == null;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = children[i].eval(input);
      skipped |= arguments[i] == null && skipsNull[i];
    }
    if (!skipped) {
      entry.add(group, arguments);
    }
  }

  @Override
  public void merge(S group, S other) {
    entry.stateType().merge(group, other, entry.site());
  }

  @Override
  public @Nullable Object result(S group) {
    return entry.result(group);
  }

  @Override
  public byte[] save(S group) {
    return entry.stateType().save(group, entry.site());
  }

  @Override
  public S load(byte[] stored) {
    return entry.stateType().load(stored, entry.site());
  }
}
