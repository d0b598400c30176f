package dev.arrowsmith.spark.internal.planning;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.kernel.ArrowKernelExec;
import dev.arrowsmith.spark.internal.kernel.KernelResult;
import dev.arrowsmith.spark.internal.kernel.PlannedStep;
import dev.arrowsmith.spark.internal.kernel.PlannedStep.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.ObjectType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Moves the calls of a filter and a projection into the steps of one {@link ArrowKernelExec}.
 *
 * <p>Each step gets a guard: the conditions under which Spark reaches the call. A condition becomes
 * a step too, so that it is still evaluated once.
 */
final class CallExtraction {
  private final Attribute handle = Trees.attribute("kernel_row", DataTypes.LongType, false);
  private final List<Expression> steps = new ArrayList<>();
  private final Map<Expression, List<Extracted>> byCall = new HashMap<>();
  private final Expression condition;
  private final List<Expression> columns;

  private record Extracted(List<Expression> guard, Expression result) {}

  CallExtraction(@Nullable Expression filter, Seq<NamedExpression> projection) {
    List<Expression> outputs = Scala.list(projection).stream().map(Expression.class::cast).toList();
    List<Expression> guard = List.of();
    List<Expression> open = new ArrayList<>();
    for (Expression conjunct : filter == null ? List.<Expression>of() : Trees.conjuncts(filter)) {
      if (hasWanted(conjunct)) {
        guard = settle(open, guard);
      }
      open.add(rewrite(conjunct, guard));
    }
    List<Expression> passed =
        outputs.stream().anyMatch(CallExtraction::hasWanted) ? settle(open, guard) : guard;
    this.condition = Trees.allOf(Stream.concat(passed.stream(), open.stream()).toList());
    this.columns = outputs.stream().map(output -> rewrite(output, passed)).toList();
  }

  /** Turns the conjuncts in {@code open} into one more condition of the guard. */
  private List<Expression> settle(List<Expression> open, List<Expression> guard) {
    if (open.isEmpty()) {
      return guard;
    }
    Expression all = kept(Trees.allOf(open.stream().map(Trees::isTrue).toList()), guard);
    open.clear();
    return and(guard, all);
  }

  boolean isEmpty() {
    return byCall.isEmpty();
  }

  SparkPlan node(SparkPlan input) {
    return new ArrowKernelExec(Scala.seq(steps), handle, input);
  }

  Expression condition() {
    return KernelResult.attach(condition, handle);
  }

  Seq<NamedExpression> columns() {
    return Scala.seq(
        columns.stream().map(c -> (NamedExpression) KernelResult.attach(c, handle)).toList());
  }

  private static boolean hasWanted(Expression expression) {
    return Trees.mayHoldCalls(expression)
        && (PathChoice.wantsKernel(expression)
            || (!isOpaque(expression) && expression.children().exists(CallExtraction::hasWanted)));
  }

  /** Whether the children are evaluated some other way than once per row. */
  static boolean isOpaque(Expression expression) {
    return expression instanceof LambdaFunction
        || expression instanceof ShortCircuit
        || expression.dataType() instanceof ObjectType
        || expression.getClass().getPackageName().endsWith(".expressions.objects");
  }

  private Expression rewrite(Expression expression, List<Expression> guard) {
    if (!hasWanted(expression)) {
      return expression;
    }
    List<Expression> children = Trees.children(expression);
    List<Expression> rewritten;
    if (expression instanceof And || expression instanceof Or) {
      Literal decisive = expression instanceof Or ? Literal.TrueLiteral() : Literal.FalseLiteral();
      rewritten = untilDecided(children, guard, left -> new Not(new EqualNullSafe(left, decisive)));
    } else if (expression instanceof Coalesce) {
      rewritten = untilDecided(children, guard, IsNull::new);
    } else if (expression instanceof NaNvl) {
      rewritten = untilDecided(children, guard, IsNaN::new);
    } else if (expression instanceof If || expression instanceof CaseWhen) {
      rewritten = branches(children, guard);
    } else {
      rewritten = children.stream().map(child -> rewrite(child, guard)).toList();
    }
    Expression result = expression.withNewChildren(Scala.seq(rewritten));
    return PathChoice.wantsKernel(expression) ? extract(result, guard) : result;
  }

  /** Children that are evaluated in turn, for as long as {@code goesOn} holds for each. */
  private List<Expression> untilDecided(
      List<Expression> children, List<Expression> outer, UnaryOperator<Expression> goesOn) {
    List<Expression> rewritten = new ArrayList<>(children);
    List<Expression> guard = outer;
    int last = lastWanted(children);
    for (int i = 0; i <= last; i++) {
      Expression child = rewrite(children.get(i), guard);
      if (i < last) {
        child = kept(child, guard);
        guard = and(guard, goesOn.apply(child));
      }
      rewritten.set(i, child);
    }
    return rewritten;
  }

  /** Pairs of a condition and a value, and perhaps a last value for when no condition holds. */
  private List<Expression> branches(List<Expression> children, List<Expression> outer) {
    List<Expression> rewritten = new ArrayList<>(children);
    List<Expression> guard = outer;
    int last = lastWanted(children);
    for (int i = 0; i <= last; i += 2) {
      Expression child = rewrite(children.get(i), guard);
      if (i < last) {
        child = kept(child, guard);
        rewritten.set(i + 1, rewrite(children.get(i + 1), and(guard, Trees.isTrue(child))));
        guard = and(guard, new Not(Trees.isTrue(child)));
      }
      rewritten.set(i, child);
    }
    return rewritten;
  }

  private static int lastWanted(List<Expression> children) {
    return IntStream.range(0, children.size())
        .filter(i -> hasWanted(children.get(i)))
        .max()
        .orElse(-1);
  }

  /** An expression for the same value that costs nothing to evaluate again. */
  private Expression kept(Expression value, List<Expression> guard) {
    return value instanceof KernelResult || value instanceof Attribute || value instanceof Literal
        ? value
        : addStep(Kind.VALUE, value, guard);
  }

  private Expression extract(Expression call, List<Expression> guard) {
    List<Extracted> earlier =
        byCall.computeIfAbsent(call.canonicalized(), key -> new ArrayList<>());
    for (Extracted known : earlier) {
      int size = known.guard().size();
      if (call.deterministic()
          && size <= guard.size()
          && guard.subList(0, size).equals(known.guard())) {
        return known.result();
      }
    }
    Expression result = addStep(Kind.KERNEL, call, guard);
    earlier.add(new Extracted(guard, result));
    return result;
  }

  private Expression addStep(Kind kind, Expression expression, List<Expression> guard) {
    steps.add(new PlannedStep(steps.size(), kind, expression, Trees.allOf(guard)));
    return KernelResult.of(steps.size() - 1, expression, kind == Kind.KERNEL);
  }

  private static List<Expression> and(List<Expression> guard, Expression condition) {
    return Stream.concat(guard.stream(), Stream.of(condition)).toList();
  }
}
