package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.JavaPlan;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.table.GroupSpec;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.SupportsNonDeterministicExpression;
import scala.collection.immutable.Seq;

/** A logical call on tables. Spark pushes no filter or limit below a node that it does not know. */
@SuppressWarnings("serial")
abstract class TableNode extends JavaPlan implements SupportsNonDeterministicExpression {
  final GroupSpec spec;
  final Seq<Expression> arguments;

  TableNode(GroupSpec spec, Seq<Expression> arguments) {
    this.spec = spec;
    this.arguments = arguments;
  }

  @Override
  public final Seq<Attribute> metadataOutput() {
    return Scala.seqOf();
  }

  @Override
  public final boolean deterministic() {
    return !spec.call().details().isVolatile() && super.deterministic();
  }

  /** A stream's {@code current_timestamp()} counts as random until each batch fixes it. */
  @Override
  public final boolean allowNonDeterministicExpression() {
    return true;
  }

  @Override
  public final scala.collection.Iterator<Object> stringArgs() {
    return Scala.<Object>seqOf(spec.call(), output()).iterator();
  }
}
