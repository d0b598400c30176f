package dev.arrowsmith.it.differential;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;

/** What decides the cost of some plans on large tables. Reused exchanges are not in the others. */
record PlanShape(
    long joins,
    long outerSides,
    long limits,
    long nestedLoops,
    long shuffles,
    long exchanges,
    long reused,
    long prunings,
    long emptyInputs) {

  static PlanShape of(List<SparkPlan> nodes) {
    return new PlanShape(
        count(nodes, BaseJoinExec.class),
        nodes.stream().mapToLong(PlanShape::outerSides).sum(),
        count(nodes, LimitExec.class),
        count(nodes, BroadcastNestedLoopJoinExec.class) + count(nodes, CartesianProductExec.class),
        count(nodes, ShuffleExchangeExec.class),
        count(nodes, Exchange.class),
        count(nodes, ReusedExchangeExec.class),
        nodes.stream().filter(PlanShape::isPruned).count(),
        nodes.stream().filter(PlanShape::isEmpty).count());
  }

  /** An exchange that is no longer reused shows as one more that is computed. */
  boolean isWorseThan(PlanShape other) {
    // A call that is never NULL can prove an input empty. Spark shuffles that, at no cost.
    long free = Math.max(0, emptyInputs - other.emptyInputs);
    return outerSides > other.outerSides
        || nestedLoops > other.nestedLoops
        || shuffles > other.shuffles + free
        || exchanges > other.exchanges + free
        // A join that is found to be empty needs no pruning.
        || (prunings < other.prunings && joins >= other.joins);
  }

  private static long outerSides(SparkPlan node) {
    if (!(node instanceof BaseJoinExec join)) {
      return 0;
    }
    return switch (join.joinType().toString()) {
      case "FullOuter" -> 2;
      case "LeftOuter", "RightOuter" -> 1;
      default -> 0;
    };
  }

  private static long count(List<SparkPlan> nodes, Class<?> type) {
    return nodes.stream().filter(type::isInstance).count();
  }

  private static boolean isEmpty(SparkPlan plan) {
    return plan instanceof LocalTableScanExec scan && scan.rows().isEmpty();
  }

  private static boolean isPruned(SparkPlan plan) {
    return plan instanceof FileSourceScanExec scan
        && asJava(scan.partitionFilters()).stream()
            .anyMatch(
                filter ->
                    filter instanceof DynamicPruningExpression pruning
                        && !(pruning.child() instanceof Literal));
  }
}
