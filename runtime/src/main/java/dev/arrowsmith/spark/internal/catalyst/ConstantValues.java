package dev.arrowsmith.spark.internal.catalyst;

import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;

/** Evaluates constant arguments. */
public final class ConstantValues {
  private ConstantValues() {}

  /** At analysis, the optimizer has yet to expand functions such as nvl and current_date. */
  public static @Nullable Object of(Expression constant) {
    Expression ready = constant;
    if (!(constant instanceof Literal) && TaskContext.get() == null) {
      LogicalPlan plan =
          new Project(Scala.seqOf(Trees.alias(constant, "value")), new OneRowRelation());
      ready = ComputeCurrentTime.apply(ReplaceExpressions.apply(plan)).expressions().head();
    }
    return ready.eval(null);
  }
}
