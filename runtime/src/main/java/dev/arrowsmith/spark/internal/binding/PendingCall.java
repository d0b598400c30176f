package dev.arrowsmith.spark.internal.binding;

import dev.arrowsmith.spark.internal.catalyst.Host;
import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.classic.ColumnNodeExpression;
import org.apache.spark.sql.types.DataType;

/**
 * A call from the DataFrame API. It becomes the real call as soon as the analyzer hands it resolved
 * children, so it needs neither a registration nor a rule.
 */
@SuppressWarnings("serial")
final class PendingCall extends JavaExpression<CallBuilder> {
  private final String name;

  private PendingCall(String name, CallBuilder builder, List<Expression> arguments) {
    super(builder, arguments);
    this.name = name;
  }

  static Expression of(String name, CallBuilder builder, List<Expression> arguments) {
    if (!builder.hasPlainForm()) {
      Host.require(name);
    }
    return arguments.stream().allMatch(PendingCall::isReady)
        ? builder.build(name, arguments)
        : new PendingCall(name, builder, arguments);
  }

  private static boolean isReady(Expression argument) {
    // A wrapped Column claims to be resolved, with NullType, until a session converts it.
    return argument.resolved() && !Trees.contains(argument, e -> e instanceof ColumnNodeExpression);
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return of(name, details, children);
  }

  @Override
  public boolean resolved() {
    return false;
  }

  @Override
  public DataType dataType() {
    throw Scala.raise(new UnresolvedException("dataType"));
  }

  @Override
  public boolean nullable() {
    throw Scala.raise(new UnresolvedException("nullable"));
  }

  @Override
  public Object eval(InternalRow row) {
    throw Scala.raise(new UnresolvedException("eval"));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    throw Scala.raise(new UnresolvedException("doGenCode"));
  }

  @Override
  public String prettyName() {
    return name;
  }

  @Override
  public String toString() {
    return name + children().mkString("(", ", ", ")");
  }
}
