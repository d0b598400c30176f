package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * A plan that gives some values, each of them once.
 *
 * @param ordinals where each value is in the plan's output
 */
public record InputProjection(Project plan, List<Integer> ordinals) {
  public static final String NAME = "_input";

  public static InputProjection of(List<Expression> values, LogicalPlan child) {
    // Columns keep the child's order, so that over a scan nothing is left of the projection.
    List<Expression> distinct = new ArrayList<>();
    for (Attribute column : Scala.list(child.output())) {
      if (indexOf(values, column) >= 0 && indexOf(distinct, column) < 0) {
        distinct.add(column);
      }
    }
    List<Integer> ordinals = new ArrayList<>();
    for (Expression value : values) {
      int known = indexOf(distinct, value);
      ordinals.add(known < 0 ? distinct.size() : known);
      if (known < 0) {
        distinct.add(value);
      }
    }
    List<NamedExpression> named =
        distinct.stream()
            .<NamedExpression>map(
                value -> value instanceof Attribute column ? column : Trees.alias(value, NAME))
            .toList();
    return new InputProjection(new Project(Scala.seq(named), child), ordinals);
  }

  private static int indexOf(List<Expression> values, Expression wanted) {
    return IntStream.range(0, values.size())
        .filter(i -> values.get(i).semanticEquals(wanted))
        .findFirst()
        .orElse(-1);
  }
}
