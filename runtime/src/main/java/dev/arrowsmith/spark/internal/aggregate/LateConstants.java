package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.catalyst.Codegen;
import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.function.ConstantValues;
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
 * The marker of a call with constants that analysis cannot settle, such as {@code current_date()}.
 * They are its children, so that the optimizer treats them as it does any function's arguments.
 */
@SuppressWarnings("serial")
final class LateConstants extends JavaExpression<AggregateCall> {
  private final List<Integer> positions;
  private transient @Nullable Literal value;

  /** For the constants at {@code positions}. */
  LateConstants(AggregateCall call, List<Integer> positions) {
    super(call, positions.stream().map(call.constants()::get).toList());
    this.positions = positions;
  }

  AggregateCall call() {
    return details;
  }

  /** Otherwise a window would compute the marker in a projection, away from its call. */
  @Override
  public boolean foldable() {
    return children().forall(ConstantValues::isKnown);
  }

  /** A micro-batch's time claims not to be, only so that it is filled in late. */
  @Override
  public boolean deterministic() {
    return true;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    if (value == null) {
      details.evaluateConstants();
      value = new Literal(details.hasNullConstant() ? null : true, dataType());
    }
    return value.value();
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String self = context.addReferenceObj("marker", this, Expression.class.getName());
    return Codegen.with(result, Codegen.unbox(context, result, dataType(), self + ".eval(null)"));
  }

  @Override
  public DataType dataType() {
    return DataTypes.BooleanType;
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new LateConstants(details.with(positions, children), positions);
  }

  @Override
  public String toString() {
    return "late" + children().mkString("(", ", ", ")");
  }
}
