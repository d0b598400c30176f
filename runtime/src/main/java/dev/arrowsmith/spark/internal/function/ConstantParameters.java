package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import scala.Option;

/**
 * Lets a SQL function's parameters stand for constants, by marking them before its body is
 * resolved. Spark defines them as qualified aliases over one row, which no query can write. Their
 * arguments are not judged here: beside an aggregate, Spark has already made a column even of a
 * literal.
 */
public final class ConstantParameters extends Rule<LogicalPlan> {

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Scala.rule(
            node ->
                node instanceof Project project && project.child() instanceof OneRowRelation
                    ? node.mapExpressions(ConstantParameters::marked)
                    : node));
  }

  private static Expression marked(Expression item) {
    if (!(item instanceof Alias alias) || alias.qualifier().isEmpty()) {
      return item;
    }
    Metadata metadata =
        new MetadataBuilder()
            .withMetadata(alias.metadata())
            .putBoolean(ConstantValues.PARAMETER, true)
            .build();
    return new Alias(
        alias.child(),
        alias.name(),
        alias.exprId(),
        alias.qualifier(),
        Option.apply(metadata),
        alias.nonInheritableMetadataKeys());
  }
}
