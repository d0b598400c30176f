package dev.arrowsmith.spark.internal.kernel;

import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;

/**
 * One step of an {@link ArrowKernelExec}: an expression, and a guard that is true for the rows in
 * which Spark will need it. It is an expression so that Spark's rules reach both.
 */
@SuppressWarnings("serial")
public final class PlannedStep extends JavaExpression<PlannedStep.Role> {
  /** How a step computes its results. */
  public enum Kind {
    /** A call, run by its kernel. */
    KERNEL,
    /** Any other expression that a later guard depends on, evaluated once per row and kept. */
    VALUE
  }

  record Role(int index, Kind kind) implements Serializable {}

  public PlannedStep(int index, Kind kind, Expression expression, Expression guard) {
    super(new Role(index, kind), List.of(expression, guard));
  }

  Kind kind() {
    return details.kind();
  }

  Expression expression() {
    return child(0);
  }

  Expression guard() {
    return child(1);
  }

  boolean isGuarded() {
    return !guard().equals(Literal.TrueLiteral());
  }

  @Override
  public boolean nullable() {
    return expression().nullable();
  }

  @Override
  public DataType dataType() {
    return expression().dataType();
  }

  @Override
  public Object eval(InternalRow row) {
    throw new UnsupportedOperationException("Only ArrowKernel runs a step");
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    throw new UnsupportedOperationException("Only ArrowKernel runs a step");
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new PlannedStep(details.index(), kind(), children.get(0), children.get(1));
  }

  @Override
  public String toString() {
    return "@" + details.index() + " = " + expression() + (isGuarded() ? " WHERE " + guard() : "");
  }
}
