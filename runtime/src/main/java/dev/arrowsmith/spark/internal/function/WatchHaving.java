package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedHaving;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Wraps each {@code HAVING} condition that names a function of ours in a {@link HavingCondition}.
 */
public final class WatchHaving extends Rule<LogicalPlan> {
  private static final Set<String> NAMES =
      new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);

  /** Says that some session has a function of ours under {@code name}. */
  public static void expect(String name) {
    NAMES.add(name);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Scala.rule(
            node ->
                node instanceof UnresolvedHaving
                    ? node.mapExpressions(WatchHaving::watched)
                    : node));
  }

  private static Expression watched(Expression condition) {
    return !(condition instanceof HavingCondition)
            && Trees.contains(
                condition,
                e ->
                    e instanceof UnresolvedFunction call && NAMES.contains(call.nameParts().last()))
        ? new HavingCondition(condition, condition)
        : condition;
  }
}
