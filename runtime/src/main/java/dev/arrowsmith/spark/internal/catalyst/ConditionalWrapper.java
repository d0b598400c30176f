package dev.arrowsmith.spark.internal.catalyst;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Has its first child's value, and keeps Spark from computing that child's parts ahead. */
@SuppressWarnings("serial")
public abstract class ConditionalWrapper<D> extends ChildWrapper<D>
    implements ConditionalExpression {
  protected ConditionalWrapper(D details, Expression... children) {
    super(details, children);
  }

  @Override
  public final @Nullable Object eval(InternalRow row) {
    return child(0).eval(row);
  }

  @Override
  public final Seq<Seq<Expression>> branchGroups() {
    return Scala.seqOf();
  }

  @Override
  public final boolean foldable() {
    return false;
  }
}
