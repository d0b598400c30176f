package dev.arrowsmith.spark.internal.function;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.classic.ExpressionUtils;

/** Makes the {@link Column}s of the DataFrame API. */
public final class Columns {
  private Columns() {}

  /** A call that {@code builder} resolves at analysis. */
  public static Column call(String name, CallBuilder builder, Column... arguments) {
    List<Expression> children = Stream.of(arguments).map(ExpressionUtils::expression).toList();
    return ExpressionUtils.column(PendingCall.of(name, builder, children));
  }

  public static Column named(String name, Column value) {
    return ExpressionUtils.column(
        new NamedArgumentExpression(name, ExpressionUtils.expression(value)));
  }
}
