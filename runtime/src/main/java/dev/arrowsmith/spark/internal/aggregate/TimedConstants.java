package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The marker of a call with constants that depend on the query's time, such as {@code
 * current_date()}. They are its children, so that the optimizer fills the time in.
 */
@SuppressWarnings("serial")
final class TimedConstants extends JavaExpression<AggregateCall> {
  private final List<Integer> positions;

  /** For the constants at {@code positions}. */
  TimedConstants(AggregateCall call, List<Integer> positions) {
    super(call, positions.stream().map(call.constants()::get).toList());
    this.positions = positions;
  }

  AggregateCall call() {
    return details;
  }

  @Override
  public boolean foldable() {
    return children().forall(Expression::foldable);
  }

  /** A micro-batch's time claims not to be, only so that it is filled in late. */
  @Override
  public boolean deterministic() {
    return true;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    return details.hasNullConstant() ? null : true;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return new Literal(eval(InternalRow.empty()), dataType()).genCode(context);
  }

  @Override
  public DataType dataType() {
    return DataTypes.BooleanType;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new TimedConstants(details.with(positions, children), positions);
  }

  @Override
  public String toString() {
    return "timed" + children().mkString("(", ", ", ")");
  }
}
