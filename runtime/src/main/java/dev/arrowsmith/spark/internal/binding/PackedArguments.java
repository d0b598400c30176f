package dev.arrowsmith.spark.internal.binding;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.catalyst.ValueConversion;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.TypeCoercion;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Varargs as one array. Its details say whether a NULL among them makes the whole NULL. */
@SuppressWarnings("serial")
final class PackedArguments extends ValueConversion<Boolean> {
  private PackedArguments(boolean propagatesNull, Expression array) {
    super(propagatesNull, array);
  }

  /** Packs arguments that have been coerced to the parameter's type. */
  static Expression of(Parameter parameter, List<Expression> arguments) {
    // Their types may still differ in precision, collation or field names.
    DataType declared = SparkTypes.of(parameter.type());
    DataType common =
        arguments.isEmpty()
            ? declared
            : Scala.optional(
                    TypeCoercion.findWiderCommonType(
                        Scala.seq(arguments.stream().map(Expression::dataType).toList())))
                .map(DataType::asNullable)
                .orElse(declared);
    List<Expression> elements =
        arguments.stream()
            .map(a -> a.dataType().equals(common) ? a : Trees.cast(a, common, true))
            .toList();
    Expression array =
        elements.isEmpty()
            ? new Literal(new GenericArrayData(new Object[0]), new ArrayType(common, false))
            : new CreateArray(Scala.seq(elements), false);
    return new PackedArguments(!parameter.isNullable(), array);
  }

  @Override
  public @Nullable Object convert(Object value) {
    ArrayData array = (ArrayData) value;
    for (int i = 0; details && i < array.numElements(); i++) {
      if (array.isNullAt(i)) {
        return null;
      }
    }
    return array;
  }

  @Override
  public boolean nullable() {
    return details && ((ArrayType) dataType()).containsNull();
  }

  @Override
  public DataType dataType() {
    return child(0).dataType();
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new PackedArguments(details, children.get(0));
  }

  @Override
  public String sql() {
    return Trees.children(child(0)).stream().map(Expression::sql).collect(joining(", "));
  }

  @Override
  public String toString() {
    return child(0).toString();
  }
}
