package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.function.Overloads;
import dev.arrowsmith.spark.internal.table.plan.TableGenerator;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import scala.Option;

/** Makes the generator or the plan for a call of a table function. */
public final class TablePlans {
  private TablePlans() {}

  /** A call in a select list or a {@code LATERAL VIEW}. */
  public static Expression generator(Overloads function, List<Expression> arguments) {
    return generator(TableBinding.of(function, arguments, List.of()));
  }

  private static TableGenerator generator(TableBinding bound) {
    return new TableGenerator(bound.call(), bound.types(), bound.arguments());
  }

  /** A call in {@code FROM}. */
  public static LogicalPlan plan(Overloads function, List<Expression> arguments) {
    List<GivenTable> tables = new ArrayList<>();
    List<Expression> plain = new ArrayList<>();
    for (Expression argument : arguments) {
      if (Overloads.valueOf(argument) instanceof FunctionTableSubqueryArgumentExpression subquery) {
        GivenTable table = GivenTable.of(subquery);
        Expression placeholder = table.placeholder(tables.size());
        tables.add(table);
        plain.add(
            argument instanceof NamedArgumentExpression named
                ? new NamedArgumentExpression(named.key(), placeholder)
                : placeholder);
      } else {
        plain.add(argument);
      }
    }
    return plan(function, plain, tables);
  }

  /** The same, where each of {@code tables} has its placeholder among the arguments. */
  static LogicalPlan plan(Overloads function, List<Expression> arguments, List<GivenTable> tables) {
    TableBinding bound = TableBinding.of(function, arguments, tables);
    if (!tables.isEmpty()) {
      return PendingTablePlan.of(bound);
    }
    return new Generate(
        generator(bound),
        Scala.seqOf(),
        false,
        Option.empty(),
        bound.call().newOutput(),
        new OneRowRelation());
  }
}
