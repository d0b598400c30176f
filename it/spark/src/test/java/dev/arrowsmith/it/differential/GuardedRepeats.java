package dev.arrowsmith.it.differential;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Finds a plain UDF's call that one operator repeats under a condition. Spark may share it by
 * running it ahead of the condition. Our calls keep their guards, so each place may have its own,
 * unless a projection makes that call for every row anyway.
 */
final class GuardedRepeats {
  private final List<Expression> calls = new ArrayList<>();
  private final Set<Expression> guarded = new HashSet<>();
  private final Set<Expression> certain = new HashSet<>();

  private GuardedRepeats(SparkPlan node) {
    for (Expression expression : asJava(node.expressions())) {
      visit(expression, node instanceof ProjectExec, false);
    }
    guarded.removeAll(certain);
  }

  static boolean occurIn(List<SparkPlan> nodes) {
    return nodes.stream().map(GuardedRepeats::new).anyMatch(GuardedRepeats::occur);
  }

  private boolean occur() {
    return guarded.stream().anyMatch(call -> Collections.frequency(calls, call) > 1);
  }

  private void visit(Expression expression, boolean isCertain, boolean isGuarded) {
    if (expression instanceof ScalaUDF) {
      Expression call = expression.canonicalized();
      calls.add(call);
      if (isCertain) {
        certain.add(call);
      } else if (isGuarded) {
        guarded.add(call);
      }
    }
    boolean filters = expression instanceof AggregateExpression call && call.filter().isDefined();
    boolean chooses =
        expression instanceof And
            || expression instanceof Or
            || expression instanceof ConditionalExpression
            || expression instanceof HigherOrderFunction;
    List<Expression> children = asJava(expression.children());
    for (int i = 0; i < children.size(); i++) {
      visit(children.get(i), isCertain && i == 0, isGuarded || filters || (chooses && i > 0));
    }
  }
}
