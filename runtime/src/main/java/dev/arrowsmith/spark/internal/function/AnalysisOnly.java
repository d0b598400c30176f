package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;

/** An expression that the analyzer replaces, so that it is never evaluated. */
@SuppressWarnings("serial")
abstract class AnalysisOnly<D> extends JavaExpression<D> {
  AnalysisOnly(D details, List<Expression> children) {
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
  public final String toString() {
    return sql();
  }
}
