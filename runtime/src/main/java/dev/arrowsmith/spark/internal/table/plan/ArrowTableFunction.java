package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.table.GroupSpec;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.MultiInstanceRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.collection.immutable.Seq;

/**
 * A call on tables. It reads its children's columns by position, so that both may be the same
 * table. Its output has any of theirs only while an {@link ArrowCarryingFunction} is planned.
 */
@SuppressWarnings("serial")
public final class ArrowTableFunction extends TableNode implements MultiInstanceRelation {
  private final Seq<Attribute> output;
  private final Seq<LogicalPlan> children;

  public ArrowTableFunction(
      GroupSpec spec, Seq<Expression> arguments, Seq<Attribute> output, Seq<LogicalPlan> children) {
    super(spec, arguments);
    this.output = output;
    this.children = children;
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public AttributeSet references() {
    return inputSet();
  }

  /** Spark asks for new column ids when one call occurs twice in a query. */
  @Override
  public LogicalPlan newInstance() {
    return new ArrowTableFunction(spec, arguments, spec.call().newOutput(), children);
  }

  @Override
  public List<Object> parts() {
    return List.of(spec, arguments, output, children);
  }
}
