package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Keeps a NULL result from turning into the result of an empty group.
 *
 * <p>Spark asks an aggregate for its result on no rows, for correlated subqueries and for queries
 * with several {@code DISTINCT}s. In the latter it writes {@code coalesce(first(result), empty)},
 * which is wrong for a function that gives NULL for some rows but not for none. This rule tests for
 * rows instead.
 */
public final class KeepNullResults extends Rule<LogicalPlan> {
  private static final TreeNodeTag<Boolean> EMPTY_RESULT = new TreeNodeTag<>("arrowsmith.empty");

  /** What an aggregate answers when Spark asks for its result on no rows. */
  static Option<Literal> emptyResult(Supplier<@Nullable Object> result, DataType type) {
    Object value;
    try {
      value = result.get();
    } catch (FunctionException needsRows) {
      // Spark asks whether or not any group is empty, so this must not fail the query.
      return Option.empty();
    }
    if (value == null) {
      return Option.empty();
    }
    Literal literal = new Literal(value, type);
    literal.setTagValue(EMPTY_RESULT, true);
    return Option.apply(literal);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.COALESCE())
            && plan.containsPattern(TreePattern.AGGREGATE())
        ? plan.transformAllExpressions(Scala.rule(KeepNullResults::testForRows))
        : plan;
  }

  private static Expression testForRows(Expression expression) {
    if (expression instanceof Coalesce choice
        && choice.children().size() == 2
        && choice.children().head() instanceof AggregateExpression result
        && result.aggregateFunction() instanceof First
        && choice.children().last() instanceof Literal empty
        && empty.getTagValue(EMPTY_RESULT).isDefined()) {
      Expression rows =
          new Count(Scala.<Expression>seqOf(Literal.TrueLiteral()))
              .toAggregateExpression(false, result.filter());
      return new If(new EqualTo(rows, new Literal(0L, DataTypes.LongType)), empty, result);
    }
    return expression;
  }
}
