package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.catalyst.Sessions;
import dev.arrowsmith.spark.internal.planning.PlannerHooks;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Gives a session the optimizer rules of aggregates. As a rule of the analyzer it does so for a
 * global view, which brings calls into a session that has never looked one up.
 */
public final class AggregateRules extends Rule<LogicalPlan> {
  public static final AggregateRules INSTANCE = new AggregateRules();

  private AggregateRules() {}

  static void install(org.apache.spark.sql.classic.SparkSession session) {
    PlannerHooks.addRule(session, KeepNullResults.INSTANCE);
    PlannerHooks.addRule(session, DropLayoutTags.INSTANCE);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan.containsPattern(TreePattern.AGGREGATE()) && plan.exists(AggregateRules::hasCall)) {
      Sessions.current().ifPresent(AggregateRules::install);
    }
    return plan;
  }

  private static boolean hasCall(LogicalPlan node) {
    return node instanceof Aggregate
        && node.expressions()
            .exists(
                item ->
                    item.exists(
                        e -> e instanceof PrimitiveAggregate || e instanceof ObjectAggregate));
  }
}
