package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.spi.TableEntry;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;

/** Evaluates the constant arguments of a call. */
final class Constants {
  private Constants() {}

  /** The Java value of each constant, at its parameter's position. */
  static @Nullable Object[] read(TableEntry entry, List<Expression> arguments) {
    List<Parameter> parameters = entry.signature().call().parameters();
    @Nullable Object[] values = new Object[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      Object stored = parameters.get(i).isConstant() ? evaluate(arguments.get(i)) : null;
      values[i] =
          stored == null ? null : entry.readConstant(i, stored, arguments.get(i).dataType());
    }
    return values;
  }

  /** Whether a NULL constant skips every call. */
  static boolean skipCalls(TableCall call, List<Expression> arguments) {
    return IntStream.range(0, arguments.size())
        .anyMatch(
            i ->
                call.parameter(i).isConstant()
                    && !call.parameter(i).isNullable()
                    && evaluate(arguments.get(i)) == null);
  }

  /** At analysis, the optimizer has yet to expand functions such as nvl and current_date. */
  private static @Nullable Object evaluate(Expression constant) {
    Expression ready = constant;
    if (!(constant instanceof Literal) && TaskContext.get() == null) {
      LogicalPlan plan =
          new Project(Scala.seqOf(Trees.alias(constant, "value")), new OneRowRelation());
      ready = ComputeCurrentTime.apply(ReplaceExpressions.apply(plan)).expressions().head();
    }
    return ready.eval(null);
  }
}
