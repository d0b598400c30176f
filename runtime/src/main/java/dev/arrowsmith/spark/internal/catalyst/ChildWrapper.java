package dev.arrowsmith.spark.internal.catalyst;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;

/**
 * An expression that passes for its first child, in type and in names, unless it says otherwise.
 */
@SuppressWarnings("serial")
public abstract class ChildWrapper<D> extends JavaExpression<D> {
  protected ChildWrapper(D details, Expression... children) {
    super(details, List.of(children));
  }

  @Override
  public DataType dataType() {
    return child(0).dataType();
  }

  @Override
  public boolean nullable() {
    return child(0).nullable();
  }

  @Override
  public String sql() {
    return child(0).sql();
  }

  @Override
  public String toString() {
    return child(0).toString();
  }
}
