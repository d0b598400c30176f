package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.JavaPlan;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.table.GroupSpec;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.MultiInstanceRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SupportsNonDeterministicExpression;
import scala.collection.immutable.Seq;

/**
 * A call on tables. It reads its children's columns by position, so that both may be the same
 * table. Spark pushes no filter or limit below a node that it does not know.
 */
@SuppressWarnings("serial")
public final class ArrowTableFunction extends JavaPlan
    implements MultiInstanceRelation, SupportsNonDeterministicExpression {
  final GroupSpec spec;
  final Seq<Expression> arguments;
  private final Seq<Attribute> output;
  private final Seq<LogicalPlan> children;

  public ArrowTableFunction(
      GroupSpec spec, Seq<Expression> arguments, Seq<Attribute> output, Seq<LogicalPlan> children) {
    this.spec = spec;
    this.arguments = arguments;
    this.output = output;
    this.children = children;
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public Seq<Attribute> metadataOutput() {
    return Scala.seqOf();
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public AttributeSet references() {
    return inputSet();
  }

  @Override
  public boolean deterministic() {
    return !spec.call().details().isVolatile() && super.deterministic();
  }

  /** A stream's {@code current_timestamp()} counts as random until each batch fixes it. */
  @Override
  public boolean allowNonDeterministicExpression() {
    return true;
  }

  /** Spark asks for new column ids when one call occurs twice in a query. */
  @Override
  public LogicalPlan newInstance() {
    return new ArrowTableFunction(spec, arguments, spec.call().newOutput(), children);
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Scala.<Object>seqOf(spec.call(), output).iterator();
  }

  @Override
  public List<Object> parts() {
    return List.of(spec, arguments, output, children);
  }
}
