package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import dev.arrowsmith.spark.internal.table.plan.TableGenerator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.catalyst.plans.logical.BaseEvalPython;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Sample;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WindowGroupLimit;

/**
 * The columns that have been added to one plan for the keys of its joins, sorts and shuffles.
 *
 * <p>Rows are then partitioned by such a column, and Spark cannot know that a call further up has
 * the same value. So that call reads the column too, and needs no shuffle that a plain UDF would
 * not need.
 */
final class KeyColumns {
  private final Set<ExprId> added = new HashSet<>();
  private int largestKey;

  /** One input of an operator, to which the operator's keys are added as columns. */
  final class Input {
    private final ExtraColumns extra = new ExtraColumns();
    private LogicalPlan plan;

    private Input(LogicalPlan plan) {
      this.plan = plan;
    }

    /** {@code key}, reading a column in place of the part that {@code moves}. */
    Expression move(Expression key, Predicate<Expression> moves) {
      if (!moves.test(key)) {
        return key;
      }
      if (key instanceof TableGenerator call) {
        return call.mapArguments(argument -> move(argument, moves));
      }
      // Spark wraps a key in casts and the like, and does not wrap it alike in every operator.
      if (key instanceof Generator || isMarker(key) || wrapsFirstChild(key)) {
        return key.mapChildren(child -> move(child, moves));
      }
      return find(key).orElseGet(() -> add(key));
    }

    /** A new column for all of {@code key}. */
    Expression add(Expression key) {
      Attribute column = extra.add(key);
      added.add(column.exprId());
      largestKey = Math.max(largestKey, size(key));
      return column;
    }

    /** {@code expression}, reading the columns that operators further down have added. */
    Expression reuse(Expression expression) {
      return added.isEmpty() || !Trees.mayHoldCalls(expression)
          ? expression
          : find(expression).orElseGet(() -> expression.mapChildren(this::reuse));
    }

    private Optional<Expression> find(Expression key) {
      Optional<Found> found = key.deterministic() ? below(plan, key) : Optional.empty();
      found.ifPresent(it -> plan = it.plan);
      return found.map(Found::column);
    }

    LogicalPlan plan() {
      return extra.isEmpty()
          ? plan
          : new Project(
              Scala.concat(Trees.named(plan.output()), Scala.list(extra.columns())), plan);
    }
  }

  /** A plan that gives {@code column}, and all that it gave before in the same places. */
  private record Found(LogicalPlan plan, Attribute column) {}

  Input input(LogicalPlan plan) {
    return new Input(plan);
  }

  /** The finished plan, in which the columns around joins do not count towards any size. */
  LogicalPlan unweighed(LogicalPlan plan) {
    return added.isEmpty()
        ? plan
        : plan.transformUp(
            Scala.rule(
                node ->
                    node instanceof Join
                        ? node.mapChildren(this::unweighedIfOurs)
                        : node.children().exists(Join.class::isInstance)
                            ? unweighedIfOurs(node)
                            : node));
  }

  private LogicalPlan unweighedIfOurs(LogicalPlan node) {
    if (!(node instanceof Project project)) {
      return node;
    }
    List<ExprId> before = ids(project.child());
    List<ExprId> after = ids(project);
    Predicate<ExprId> isOwn = id -> !added.contains(id);
    return before.size() != after.size()
            && before.stream().filter(isOwn).toList().equals(after.stream().filter(isOwn).toList())
        ? UnweighedProject.of(project)
        : node;
  }

  private static List<ExprId> ids(LogicalPlan plan) {
    return Scala.<Attribute>list(plan.output()).stream().map(Attribute::exprId).toList();
  }

  /** A sort order, a Python UDF and the like, which their operator must find where they are. */
  static boolean isMarker(Expression expression) {
    return expression instanceof Unevaluable && !(expression instanceof ScalarCall);
  }

  private static boolean wrapsFirstChild(Expression key) {
    return !(key instanceof UserDefinedExpression)
        && ChildOrder.of(key) != ChildOrder.UNKNOWN
        && Trees.children(key).stream().skip(1).allMatch(Expression::foldable);
  }

  private Optional<Found> below(LogicalPlan plan, Expression key) {
    if (key.references().isEmpty() || size(key) > largestKey) {
      return Optional.empty();
    } else if (plan instanceof Project project) {
      return belowProject(project, key);
    }
    for (int side = 0; side < plan.children().size(); side++) {
      LogicalPlan child = plan.children().apply(side);
      if (keepsRows(plan, side) && key.references().subsetOf(child.outputSet())) {
        int at = side;
        return below(child, key).map(found -> through(plan, at, found));
      }
    }
    return Optional.empty();
  }

  private Optional<Found> belowProject(Project project, Expression key) {
    List<NamedExpression> columns = Scala.list(project.projectList());
    Map<ExprId, Expression> aliases = new HashMap<>();
    for (NamedExpression column : columns) {
      if (column instanceof Alias alias) {
        aliases.put(alias.exprId(), alias.child());
      }
    }
    Expression inner =
        Trees.transformUp(
            key, e -> e instanceof Attribute column ? aliases.getOrDefault(column.exprId(), e) : e);
    for (NamedExpression column : columns) {
      if (column instanceof Alias alias
          && added.contains(alias.exprId())
          && alias.child().semanticEquals(inner)
          && alias.dataType().equals(key.dataType())) {
        return Optional.of(new Found(project, alias.toAttribute()));
      }
    }
    return below(project.child(), inner)
        .map(
            found ->
                project.outputSet().contains(found.column)
                    ? new Found(project, found.column)
                    : new Found(
                        new Project(Scala.append(project.projectList(), found.column), found.plan),
                        found.column));
  }

  private static Found through(LogicalPlan node, int side, Found found) {
    if (node.outputSet().contains(found.column)) {
      return new Found(node, found.column);
    }
    List<LogicalPlan> children = new ArrayList<>(Scala.list(node.children()));
    children.set(side, found.plan);
    return new Found(
        new Project(
            Scala.append(Trees.named(node.output()), found.column),
            node.withNewChildren(Scala.seq(children))),
        found.column);
  }

  /** Whether the operator passes on that child's columns, and keeps no state that has them. */
  private static boolean keepsRows(LogicalPlan node, int side) {
    if (node instanceof Join join) {
      // The side that an outer join pads with NULLs keeps no partitioning either.
      JoinType type = join.joinType();
      int preserved = type == RightOuter$.MODULE$ ? 1 : 0;
      return !JoinCalls.keepsState(join)
          && (type instanceof InnerLike || (side == preserved && type != FullOuter$.MODULE$));
    }
    return node instanceof Filter
        || node instanceof Sort
        || node instanceof Window
        || node instanceof WindowGroupLimit
        || node instanceof RepartitionByExpression
        || node instanceof RebalancePartitions
        || node instanceof Generate
        || node instanceof Sample
        || node instanceof LocalLimit
        || node instanceof BaseEvalPython;
  }

  private static int size(Expression expression) {
    return 1 + Trees.children(expression).stream().mapToInt(KeyColumns::size).sum();
  }
}
