package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.table.TableCall;
import dev.arrowsmith.spark.internal.table.run.TableTask;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** Calls a table function on each row of its child, and joins that row to what it gives. */
@SuppressWarnings("serial")
public final class ArrowLateralExec extends TableExec {
  private final TableCall call;
  private final boolean outer;
  private final Seq<Expression> arguments;
  private final Expression condition;
  private final Seq<Attribute> carried;
  private final Seq<Attribute> produced;
  private final SparkPlan child;

  /** Each argument is a constant or a column. The condition reads this node's output. */
  public ArrowLateralExec(
      TableCall call,
      boolean outer,
      Seq<Expression> arguments,
      Expression condition,
      Seq<Attribute> carried,
      Seq<Attribute> produced,
      SparkPlan child) {
    this.call = call;
    this.outer = outer;
    this.arguments = arguments;
    this.condition = condition;
    this.carried = carried;
    this.produced = produced;
    this.child = child;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    TableTask.Join join =
        new TableTask.Join(
            bind(carried),
            condition.equals(Literal.TrueLiteral()) ? null : Trees.bind(condition, output()),
            outer);
    List<Expression> bound = bind(arguments);
    Settings.BatchLimits limits = Settings.batchLimits(conf());
    return execute(
        new TableTask(call, bound, List.of(varying(bound)), null, join, limits, tableMetrics()),
        true);
  }

  private TableTask.Input varying(List<Expression> bound) {
    Signature signature = call.details().signature();
    ValueType.Member[] members =
        signature.columns().stream()
            .map(parameter -> ValueType.field(parameter.name(), parameter.type()))
            .toArray(ValueType.Member[]::new);
    List<BoundReference> columns =
        signature
            .columnPositions(bound.size())
            .mapToObj(i -> (BoundReference) bound.get(i))
            .toList();
    return new TableTask.Input(ValueType.struct(members), columns, List.of());
  }

  private List<Expression> bind(Seq<? extends Expression> values) {
    return Scala.list(values).stream().map(value -> Trees.bind(value, child.output())).toList();
  }

  @Override
  public Seq<Attribute> output() {
    return Scala.concat(carried, Scala.list(produced));
  }

  @Override
  public AttributeSet producedAttributes() {
    return AttributeSet.apply(Scala.<Expression>seq(Scala.list(produced)));
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public SparkPlan doCanonicalize() {
    // Spark numbers only a node's input, and would take ON a and ON b for one plan.
    Expression canonical = Trees.bind(condition, output());
    return canonical.equals(condition)
        ? super.doCanonicalize()
        : new ArrowLateralExec(call, outer, arguments, canonical, carried, produced, child)
            .canonicalized();
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    String on = condition.equals(Literal.TrueLiteral()) ? "" : " ON " + condition;
    String name = call.name() + (outer ? " OUTER" : "");
    return Scala.<Object>seqOf(name + arguments.mkString(" (", ", ", ")") + on, output())
        .iterator();
  }

  @Override
  public List<Object> parts() {
    return List.of(call, outer, arguments, condition, carried, produced, child);
  }
}
