package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.ConditionalWrapper;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import scala.collection.immutable.Seq;

/**
 * Wraps an AND or OR to tell Spark that its right side is conditional. Spark otherwise takes both
 * sides as always evaluated, and hoists a call that appears twice out of its guard.
 */
@SuppressWarnings("serial")
final class ShortCircuit extends ConditionalWrapper<Boolean> {
  private ShortCircuit(Expression operator) {
    super(true, operator);
  }

  /** Wraps the operators of {@code plan} whose guard would otherwise not hold. */
  static SparkPlan protect(SparkPlan plan) {
    return plan.transformUp(Scala.rule(ShortCircuit::protectNode));
  }

  /** The same for a logical aggregation, whose physical nodes are left alone. */
  static LogicalPlan protectAggregate(LogicalPlan node) {
    Set<Expression> calls = callsAtRisk(node);
    return calls.isEmpty() ? node : node.mapExpressions(e -> wrap(e, calls));
  }

  private static SparkPlan protectNode(SparkPlan node) {
    Set<Expression> calls = callsAtRisk(node);
    if (calls.isEmpty() || node.children().isEmpty() || node instanceof BaseAggregateExec) {
      return node;
    }
    if (node instanceof FilterExec filter && filter.condition() instanceof And) {
      // A filter stops at a NULL conjunct, where a plain AND goes on.
      Expression condition =
          Trees.allOf(Trees.conjuncts(filter.condition()).stream().map(Trees::isTrue).toList());
      return new FilterExec(wrap(condition, calls), filter.child());
    }
    if (node instanceof ProjectExec) {
      calls.removeAll(Repeats.alwaysEvaluated(Scala.list(node.expressions())));
    }
    return node.mapExpressions(e -> wrap(e, calls));
  }

  /** The canonical calls that could run ahead: repeated ones, and under Comet all. */
  private static Set<Expression> callsAtRisk(QueryPlan<?> node) {
    Set<Expression> seen = new HashSet<>();
    Set<Expression> repeated = new HashSet<>();
    Deque<Expression> open = new ArrayDeque<>(Scala.<Expression>list(node.expressions()));
    while (!open.isEmpty()) {
      Expression part = open.pop();
      if (part instanceof ScalarCall && !seen.add(part.canonicalized())) {
        repeated.add(part.canonicalized());
      }
      open.addAll(Trees.children(part));
    }
    return !seen.isEmpty() && CometCarrier.isNeeded() ? seen : repeated;
  }

  private static Expression wrap(Expression expression, Set<Expression> calls) {
    if (expression instanceof ShortCircuit) {
      return expression;
    }
    Expression wrapped = expression.mapChildren(child -> wrap(child, calls));
    return guardsOneOf(calls, expression) ? new ShortCircuit(wrapped) : wrapped;
  }

  /** A call that the left side makes anyway needs no guard, and Spark may share it. */
  private static boolean guardsOneOf(Set<Expression> calls, Expression operator) {
    if (!(operator instanceof And || operator instanceof Or)) {
      return false;
    }
    Set<Expression> made = Repeats.alwaysEvaluated(List.of(operator.children().head()));
    return Trees.contains(
        operator.children().last(),
        part ->
            part instanceof ScalarCall
                && calls.contains(part.canonicalized())
                && !made.contains(part.canonicalized()));
  }

  @Override
  public Seq<Expression> alwaysEvaluatedInputs() {
    return Scala.seqOf(child(0).children().head());
  }

  @Override
  public ConditionalExpression withNewAlwaysEvaluatedInputs(Seq<Expression> inputs) {
    return new ShortCircuit(
        child(0).withNewChildren(Scala.append(inputs, child(0).children().last())));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return child(0).genCode(context);
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new ShortCircuit(children.get(0));
  }
}
