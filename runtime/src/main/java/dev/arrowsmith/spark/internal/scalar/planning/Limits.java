package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.scalar.kernel.ArrowKernelExec;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.physical.UnspecifiedDistribution$;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.PlanLater;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkPlanner;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * Tells the kernel nodes below a LIMIT how few rows it wants, so that they do not run far ahead.
 */
final class Limits {
  private Limits() {}

  /** If {@code plan} is a limit, plans its input now, since a strategy sees no parent. */
  static SparkPlan passDown(SparkPlan plan, SparkPlanner planner) {
    if (plan instanceof LimitExec limit
        && limit.limit() >= 0
        && limit.child() instanceof PlanLater input
        && input.plan().exists(Limits::hasKernelCall)) {
      SparkPlan planned = planner.plan(input.plan()).next();
      return plan.withNewChildren(Scala.seqOf(wanting(planned, limit.limit())));
    }
    return plan;
  }

  private static boolean hasKernelCall(LogicalPlan node) {
    return node.expressions().exists(e -> Trees.contains(e, PathChoice::wantsKernel));
  }

  private static SparkPlan wanting(SparkPlan node, int rows) {
    if (node instanceof Exchange
        || node instanceof SortExec
        || node instanceof TakeOrderedAndProjectExec
        || node instanceof BaseAggregateExec) {
      return node;
    }
    // An input that is to be shuffled, broadcast or sorted is read to its end.
    List<SparkPlan> children = new ArrayList<>(Scala.list(node.children()));
    for (int i = 0; i < children.size(); i++) {
      if (node.requiredChildDistribution().apply(i) == UnspecifiedDistribution$.MODULE$
          && node.requiredChildOrdering().apply(i).isEmpty()) {
        children.set(i, wanting(children.get(i), rows));
      }
    }
    SparkPlan told = node.withNewChildren(Scala.seq(children));
    return told instanceof ArrowKernelExec kernel ? kernel.wanting(rows) : told;
  }
}
