package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.table.GroupSpec;
import dev.arrowsmith.spark.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.collection.immutable.Seq;

/**
 * A call that passes its table's columns on. Like a window, it gives whatever columns its table has
 * and names those that it reads, so Spark's own rules prune the others.
 *
 * <p>The columns that it adds are those of an empty second child. Spark gives such a relation new
 * ids in a self-join, which it cannot do for only some of an unknown node's columns.
 */
@SuppressWarnings("serial")
public final class ArrowCarryingFunction extends TableNode {
  private final Seq<Attribute> read;
  private final Seq<LogicalPlan> children;

  /** The positions in the layout of {@code spec} are those in {@code read}. */
  public ArrowCarryingFunction(
      GroupSpec spec, Seq<Expression> arguments, Seq<Attribute> read, Seq<LogicalPlan> children) {
    super(spec, arguments);
    this.read = read;
    this.children = children;
  }

  /** A plan of {@code carried} and the call's own columns. The call reads {@code input}. */
  public static LogicalPlan of(
      GroupSpec spec, Seq<Expression> arguments, Project input, List<Attribute> carried) {
    List<NamedExpression> computed =
        Scala.<NamedExpression>list(input.projectList()).stream()
            .filter(Alias.class::isInstance)
            .toList();
    LogicalPlan table =
        new Project(Scala.concat(Trees.named(input.child().output()), computed), input.child());
    LogicalPlan added = LocalRelation$.MODULE$.apply(spec.call().newOutput());
    List<NamedExpression> columns = new ArrayList<>();
    carried.forEach(column -> columns.add(column.withQualifier(Scala.seqOf())));
    columns.addAll(Scala.list(added.output()));
    return new Project(
        Scala.seq(columns),
        new ArrowCarryingFunction(spec, arguments, input.output(), Scala.seqOf(table, added)));
  }

  /** The call as it is planned, with only the {@code wanted} ones of its table's columns. */
  ArrowTableFunction carrying(AttributeSet wanted) {
    LogicalPlan table = children.head();
    List<Attribute> columns = Scala.list(table.output());
    List<ExprId> ids = columns.stream().map(Attribute::exprId).toList();
    TableLayout layout = spec.layouts().get(0).moved(i -> ids.indexOf(read.apply(i).exprId()));
    return new ArrowTableFunction(
        new GroupSpec(spec.call(), List.of(layout), spec.key()),
        arguments,
        Scala.concat(Scala.seq(columns.stream().filter(wanted::contains).toList()), added()),
        Scala.seqOf(table));
  }

  private List<Attribute> added() {
    return Scala.list(children.last().output());
  }

  @Override
  public Seq<Attribute> output() {
    return Scala.concat(children.head().output(), added());
  }

  @Override
  public AttributeSet references() {
    return super.references().$plus$plus(children.last().outputSet());
  }

  @Override
  public List<Object> parts() {
    return List.of(spec, arguments, read, children);
  }
}
