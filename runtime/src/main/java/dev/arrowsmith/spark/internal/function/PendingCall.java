package dev.arrowsmith.spark.internal.function;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.host.Host;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PrettyAttribute;
import org.apache.spark.sql.classic.ColumnNodeExpression;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/**
 * A call from the DataFrame API. It becomes the real call as soon as the analyzer hands it resolved
 * children, so it needs neither a registration nor a rule.
 *
 * <p>Its last child is no argument, but a date that lacks its time zone. Only the analyzer supplies
 * that, so even a call on literals is bound in its query's session, and not in the active one.
 */
@SuppressWarnings("serial")
final class PendingCall extends AnalysisOnly<CallBuilder> {
  private final String name;

  private PendingCall(String name, CallBuilder builder, List<Expression> children) {
    super(builder, children);
    this.name = name;
  }

  static Expression of(String name, CallBuilder builder, List<Expression> arguments) {
    if (!builder.hasPlainForm()) {
      Host.require(name);
    }
    List<Expression> children = new ArrayList<>(arguments);
    children.add(new CurrentDate(Option.empty()));
    return new PendingCall(name, builder, children);
  }

  private static List<Expression> arguments(List<Expression> children) {
    return children.subList(0, children.size() - 1);
  }

  /**
   * Whether an argument has its type. A wrapped {@code Column} claims to, with {@code NullType},
   * until a session converts it. So do the stand-ins from which Spark makes a column's name.
   */
  static boolean isReady(Expression argument) {
    return !Trees.contains(
            argument, e -> e instanceof ColumnNodeExpression || e instanceof PrettyAttribute)
        && argument.resolved();
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return children.stream().allMatch(PendingCall::isReady)
        ? TentativeCall.of(name, details, arguments(children))
        : new PendingCall(name, details, children);
  }

  @Override
  public String sql() {
    return arguments(Trees.children(this)).stream()
        .map(Expression::sql)
        .collect(joining(", ", name + "(", ")"));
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
  public String prettyName() {
    return name;
  }
}
