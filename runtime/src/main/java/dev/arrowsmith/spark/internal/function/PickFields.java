package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.ValueConversion;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;

/**
 * Keeps the struct fields that a record has, in its order, and unwraps user-defined types, at any
 * depth.
 */
@SuppressWarnings("serial")
final class PickFields extends ValueConversion<FieldPicks> {
  private final DataType type;

  PickFields(FieldPicks picks, DataType type, Expression child) {
    super(picks, child);
    this.type = type;
  }

  @Override
  public Object convert(Object value) {
    return details.apply(value);
  }

  @Override
  public DataType dataType() {
    return type;
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new PickFields(details, type, children.get(0));
  }

  @Override
  public String toString() {
    return "pick_fields(" + child(0) + ")";
  }
}
