package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Takes the layout's tag out of the buffers that no checkpoint will hold. With many groups, each
 * byte of a buffer costs cache misses. Without this rule a query is slower, but never less safe.
 */
public final class DropLayoutTags extends Rule<LogicalPlan> {

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.AGGREGATE())
        ? plan.transformUp(Scala.rule(DropLayoutTags::untagged))
        : plan;
  }

  // Spark's planner decides by the same test whether an aggregation gets a state store.
  private static LogicalPlan untagged(LogicalPlan node) {
    return node instanceof Aggregate && !node.isStreaming()
        ? node.transformExpressionsUp(
            Scala.rule(e -> e instanceof PrimitiveAggregate function ? function.untagged() : e))
        : node;
  }
}
