package dev.arrowsmith.spark.internal.catalyst;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.runtime.BoxedUnit;

/** Builds and inspects Catalyst trees. */
public final class Trees {
  private Trees() {}

  public static List<Expression> children(Expression expression) {
    return Scala.list(expression.children());
  }

  public static boolean contains(Expression expression, Predicate<Expression> test) {
    return expression.exists(test::test);
  }

  /** The nodes of {@code type} in an expression. */
  public static <T> List<T> all(Expression expression, Class<T> type) {
    List<T> found = new ArrayList<>();
    expression.foreach(
        node -> {
          if (type.isInstance(node)) {
            found.add(type.cast(node));
          }
          return BoxedUnit.UNIT;
        });
    return found;
  }

  /** Whether a tree may hold a call of ours. It costs one bit test. */
  public static boolean mayHoldCalls(TreeNode<?> tree) {
    return tree.containsPattern(TreePattern.SCALA_UDF());
  }

  public static Expression transformUp(Expression expression, UnaryOperator<Expression> rewrite) {
    return expression.transformUp(Scala.rule(rewrite));
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(value, name, newId(), Scala.seqOf(), Option.empty(), Scala.seqOf());
  }

  /** {@code value} under the name and identity of {@code column}. */
  public static Alias aliasAs(Expression value, Attribute column) {
    return new Alias(
        value, column.name(), column.exprId(), Scala.seqOf(), Option.empty(), Scala.seqOf());
  }

  public static Expression unaliased(Expression value) {
    return value instanceof Alias alias ? alias.child() : value;
  }

  /** What a projection computes, without the names. */
  public static List<Expression> valuesOf(Project project) {
    return Scala.list(project.projectList()).stream()
        .map(item -> unaliased((Expression) item))
        .toList();
  }

  public static AttributeReference attribute(String name, DataType type, boolean nullable) {
    return new AttributeReference(name, type, nullable, Metadata.empty(), newId(), Scala.seqOf());
  }

  private static ExprId newId() {
    return NamedExpression.newExprId();
  }

  public static Seq<NamedExpression> named(Seq<Attribute> attributes) {
    return Scala.seq(Scala.<NamedExpression>list(attributes));
  }

  /** {@code expression} reading its columns by their position in {@code input}. */
  public static Expression bind(Expression expression, Seq<Attribute> input) {
    List<Attribute> columns = Scala.list(input);
    List<ExprId> ids = columns.stream().map(Attribute::exprId).toList();
    return transformUp(
        expression,
        e -> {
          if (!(e instanceof AttributeReference column)) {
            return e;
          }
          int ordinal = ids.indexOf(column.exprId());
          return new BoundReference(ordinal, column.dataType(), columns.get(ordinal).nullable());
        });
  }

  /** A cast that follows the session's ANSI setting, or one that always fails on overflow. */
  public static Cast cast(Expression value, DataType type, boolean alwaysChecked) {
    SQLConf conf = SQLConf.get();
    return new Cast(
        value,
        type,
        Option.apply(conf.sessionLocalTimeZone()),
        alwaysChecked || conf.ansiEnabled() ? EvalMode.ANSI() : EvalMode.LEGACY());
  }

  /** True where {@code condition} is true, and false where it is false or NULL. */
  public static Expression isTrue(Expression condition) {
    return condition.nullable() ? new EqualNullSafe(condition, Literal.TrueLiteral()) : condition;
  }

  public static List<Expression> conjuncts(Expression condition) {
    List<Expression> parts = new ArrayList<>();
    Deque<Expression> open = new ArrayDeque<>(List.of(condition));
    while (!open.isEmpty()) {
      Expression next = open.pop();
      if (next instanceof And and) {
        open.push(and.right());
        open.push(and.left());
      } else {
        parts.add(next);
      }
    }
    return parts;
  }

  /** The conjunction, evaluated from the left. It is true if there are no conditions. */
  public static Expression allOf(List<Expression> conditions) {
    return conditions.stream().reduce(And::new).orElse(Literal.TrueLiteral());
  }
}
