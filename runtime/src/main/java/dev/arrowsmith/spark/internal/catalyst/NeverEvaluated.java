package dev.arrowsmith.spark.internal.catalyst;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;

/** An expression that the analyzer replaces, or that only describes work to a plan node. */
@SuppressWarnings("serial")
public abstract class NeverEvaluated<D> extends JavaExpression<D> {
  protected NeverEvaluated(D details, List<Expression> children) {
    super(details, children);
  }

  @Override
  public final Object eval(InternalRow row) {
    throw Scala.raise(new UnresolvedException("eval"));
  }

  @Override
  public final ExprCode doGenCode(CodegenContext context, ExprCode result) {
    throw Scala.raise(new UnresolvedException("doGenCode"));
  }

  @Override
  public String toString() {
    return sql();
  }
}
