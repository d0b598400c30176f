package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.table.plan.InputProjection;
import org.apache.spark.sql.catalyst.analysis.AnsiTypeCoercion$;
import org.apache.spark.sql.catalyst.analysis.TypeCoercion$;
import org.apache.spark.sql.catalyst.analysis.TypeCoercionBase;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Gives an expression the type that analysis will end with. Spark takes {@code nanvl} of a {@code
 * FLOAT} and a {@code DOUBLE} for a resolved {@code FLOAT} at first, and by the time that it widens
 * it, the query has been resolved against the columns of the overload that was chosen.
 */
final class FinalTypes {
  private FinalTypes() {}

  static Expression of(Expression value) {
    if (!value.resolved() || value.children().isEmpty()) {
      return value;
    }
    TypeCoercionBase coercion =
        SQLConf.get().ansiEnabled() ? AnsiTypeCoercion$.MODULE$ : TypeCoercion$.MODULE$;
    LogicalPlan plan =
        new Project(Scala.seqOf(Trees.alias(value, InputProjection.NAME)), new OneRowRelation());
    LogicalPlan before;
    do {
      before = plan;
      for (Rule<LogicalPlan> rule : Scala.<Rule<LogicalPlan>>list(coercion.typeCoercionRules())) {
        plan = rule.apply(plan);
      }
    } while (!plan.fastEquals(before));
    Expression coerced = plan.expressions().head().children().head();
    return coerced.resolved() ? coerced : value;
  }
}
