package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import scala.collection.immutable.Seq;

/**
 * Settles which columns a call carries. One that only the function reads, such as a text that it
 * splits into words, is not copied into each row of the output.
 */
public final class CarryingStrategy extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof ArrowCarryingFunction call) {
      return Scala.seqOf(planLater(call.carrying(call.outputSet())));
    } else if (plan instanceof Project project && isFilteredCall(project.child())) {
      return Scala.seqOf(planLater(settleBelow(project, project.references())));
    }
    return Scala.seqOf();
  }

  static boolean isFilteredCall(LogicalPlan plan) {
    return plan instanceof Filter filter
        ? isFilteredCall(filter.child())
        : plan instanceof ArrowCarryingFunction;
  }

  private static LogicalPlan settleBelow(LogicalPlan parent, AttributeSet wanted) {
    return parent.mapChildren(
        child ->
            child instanceof ArrowCarryingFunction call
                ? call.carrying(wanted)
                : settleBelow(child, wanted.$plus$plus(child.references())));
  }
}
