package dev.arrowsmith.spark.internal.table.plan;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.BooleanType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Turns a lateral join with a call into a pass over its left side. Spark would plan a domain join,
 * which shuffles, merges equal arguments and refuses a volatile function.
 */
public final class RewriteLateralJoins extends Rule<LogicalPlan> {

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.LATERAL_JOIN())
        ? plan.resolveOperatorsUp(
            Scala.rule(
                node -> node instanceof LateralJoin join ? keepUnmatched(rewrite(join)) : node))
        : plan;
  }

  private static boolean isCall(LogicalPlan plan) {
    return plan instanceof Generate generate && generate.generator() instanceof TableGenerator;
  }

  /** Spark's optimizer makes an inner join of a left one with a generator and no condition. */
  private static LogicalPlan keepUnmatched(LogicalPlan plan) {
    return plan instanceof LateralJoin join
            && join.joinType().equals(LeftOuter$.MODULE$)
            && join.condition().isEmpty()
            && join.right().plan().exists(RewriteLateralJoins::isCall)
        ? new LateralJoin(
            join.left(), join.right(), join.joinType(), Option.apply(Literal.TrueLiteral()))
        : plan;
  }

  private static LogicalPlan rewrite(LateralJoin join) {
    // The projections and filters above the call, from the bottom up.
    Deque<LogicalPlan> steps = new ArrayDeque<>();
    LogicalPlan node = join.right().plan();
    for (;
        node instanceof SubqueryAlias || node instanceof Project || node instanceof Filter;
        node = node.children().head()) {
      if (!(node instanceof SubqueryAlias)) {
        steps.push(node);
      }
    }
    if (!join.resolved()
        || isParameters(join.left())
        || !isCall(node)
        || !(node.children().head() instanceof OneRowRelation)
        || ((Generate) node).outer()
        || join.right().plan().containsPattern(TreePattern.PLAN_EXPRESSION())) {
      return join;
    }
    Generate call = (Generate) node;
    Expression condition = Scala.optional(join.condition()).orElse(Literal.TrueLiteral());
    LogicalPlan joined =
        join.joinType().equals(LeftOuter$.MODULE$)
            ? outer(join.left(), call, steps, condition)
            : inner(join.left(), call, steps, condition);
    return joined == null ? join : new Project(Trees.named(join.output()), joined);
  }

  /** Spark joins a SQL function's parameters to its body, and expects to get that join back. */
  private static boolean isParameters(LogicalPlan plan) {
    return plan instanceof OneRowRelation
        || (plan instanceof Project project
            && project.child() instanceof OneRowRelation
            && project
                .projectList()
                .forall(item -> item instanceof Alias alias && alias.qualifier().nonEmpty()));
  }

  private static LogicalPlan inner(
      LogicalPlan left, Generate call, Deque<LogicalPlan> steps, Expression condition) {
    LogicalPlan plan =
        new Generate(
            (Generator) direct((Expression) call.generator()),
            Scala.seqOf(),
            false,
            Option.empty(),
            call.generatorOutput(),
            left);
    for (LogicalPlan step : steps) {
      plan =
          step instanceof Filter filter
              ? new Filter(direct(filter.condition()), plan)
              : besides(left, Scala.list(step.expressions()), plan);
    }
    return condition.equals(Literal.TrueLiteral()) ? plan : new Filter(condition, plan);
  }

  /**
   * Null unless the steps only rename columns, which leaves an unmatched row's NULLs as they are.
   */
  private static @Nullable LogicalPlan outer(
      LogicalPlan left, Generate call, Deque<LogicalPlan> steps, Expression condition) {
    Map<ExprId, Attribute> sources = new HashMap<>();
    List<Attribute> produced = Scala.list(call.generatorOutput());
    produced.forEach(column -> sources.put(column.exprId(), column.withNullability(true)));
    for (LogicalPlan step : steps) {
      for (Expression item : Scala.list(step.expressions())) {
        Expression value = Trees.unaliased(item);
        if (step instanceof Filter || !(value instanceof Attribute column)) {
          return null;
        }
        sources.put(
            ((NamedExpression) item).exprId(), requireNonNull(sources.get(column.exprId())));
      }
    }
    TableGenerator generator = (TableGenerator) direct((Expression) call.generator());
    if (!isPlain(condition)) {
      return null;
    } else if (!condition.equals(Literal.TrueLiteral())) {
      Expression onProduced =
          Trees.transformUp(
              condition,
              e ->
                  e instanceof Attribute column
                      ? sources.getOrDefault(column.exprId(), column)
                      : e);
      generator = generator.keeping(onProduced, produced);
    }
    List<Expression> renamed = new ArrayList<>();
    for (Attribute column : Scala.list((steps.isEmpty() ? call : steps.getLast()).output())) {
      Attribute source = requireNonNull(sources.get(column.exprId()));
      renamed.add(source.exprId().equals(column.exprId()) ? source : Trees.aliasAs(source, column));
    }
    return besides(
        left,
        renamed,
        new Generate(generator, Scala.seqOf(), true, Option.empty(), call.generatorOutput(), left));
  }

  private static boolean isPlain(Expression condition) {
    return condition.deterministic()
        && condition.dataType() instanceof BooleanType
        && !condition.containsAnyPattern(
            Scala.seqOf(
                TreePattern.PLAN_EXPRESSION(),
                TreePattern.PYTHON_UDF(),
                TreePattern.OUTER_REFERENCE(),
                TreePattern.AGGREGATE_EXPRESSION(),
                TreePattern.WINDOW_EXPRESSION()));
  }

  private static LogicalPlan besides(LogicalPlan left, List<Expression> items, LogicalPlan child) {
    List<NamedExpression> all = new ArrayList<>(Scala.list(left.output()));
    items.forEach(item -> all.add((NamedExpression) direct(item)));
    return new Project(Scala.seq(all), child);
  }

  /** The expression with its references to the left side made ordinary. */
  private static Expression direct(Expression expression) {
    return Trees.transformUp(
        expression, e -> e instanceof OuterReference outer ? (Expression) outer.e() : e);
  }
}
