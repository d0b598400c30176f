package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.spark.internal.catalyst.JavaPlan;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SupportsNonDeterministicExpression;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** {@code LEFT JOIN LATERAL call ON condition}, which Spark's {@code Generate} cannot express. */
@SuppressWarnings("serial")
public final class ArrowLateralJoin extends JavaPlan implements SupportsNonDeterministicExpression {
  final TableCall call;
  final Seq<Expression> arguments;
  final Expression condition;
  final Seq<Attribute> produced;
  private final Set<ExprId> dropped;
  final LogicalPlan child;

  /** The child's columns with the {@code dropped} ids are left out of the output. */
  public ArrowLateralJoin(
      TableCall call,
      Seq<Expression> arguments,
      Expression condition,
      Seq<Attribute> produced,
      Set<ExprId> dropped,
      LogicalPlan child) {
    this.call = call;
    this.arguments = arguments;
    this.condition = condition;
    this.produced = produced;
    this.dropped = dropped;
    this.child = child;
  }

  List<Attribute> carried() {
    return Scala.list(child.output()).stream().filter(c -> !dropped.contains(c.exprId())).toList();
  }

  /** This join without the child's columns that neither it nor {@code needed} has a use for. */
  ArrowLateralJoin carrying(AttributeSet needed) {
    Set<ExprId> unused =
        Scala.list(child.output()).stream()
            .filter(c -> !needed.contains(c) && !condition.references().contains(c))
            .map(Attribute::exprId)
            .collect(Collectors.toSet());
    return new ArrowLateralJoin(call, arguments, condition, produced, unused, child);
  }

  @Override
  public Seq<Attribute> output() {
    return Scala.seq(Stream.concat(carried().stream(), Scala.list(produced).stream()).toList());
  }

  @Override
  public AttributeSet producedAttributes() {
    return AttributeSet.apply(Scala.<Expression>seq(Scala.list(produced)));
  }

  @Override
  public boolean deterministic() {
    return !call.isVolatile() && super.deterministic();
  }

  @Override
  public boolean allowNonDeterministicExpression() {
    return true;
  }

  @Override
  public Seq<LogicalPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
    return new ArrowLateralJoin(call, arguments, condition, produced, dropped, children.head());
  }

  @Override
  public LogicalPlan doCanonicalize() {
    Expression canonical = JoinConditions.byPosition(condition, produced);
    return canonical.equals(condition)
        ? super.doCanonicalize()
        : new ArrowLateralJoin(call, arguments, canonical, produced, dropped, child)
            .canonicalized();
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Scala.<Object>seqOf(call, arguments, condition, produced).iterator();
  }

  @Override
  public List<Object> parts() {
    return List.of(call, arguments, condition, produced, dropped, child);
  }
}
