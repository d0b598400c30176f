package dev.arrowsmith.spark.internal.function;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.catalyst.ValueConversion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Varargs as one array. Its details say whether a NULL among them makes the whole NULL. */
@SuppressWarnings("serial")
final class PackedArguments extends ValueConversion<Boolean> {
  private PackedArguments(boolean propagatesNull, Expression array) {
    super(propagatesNull, array);
  }

  /** Packs arguments that have been coerced to the parameter's type. */
  static Expression of(Parameter parameter, List<Expression> arguments) {
    DataType common =
        commonType(parameter.type(), arguments.stream().map(Expression::dataType).toList());
    List<Expression> elements =
        arguments.stream()
            .map(
                a ->
                    DataType.equalsIgnoreNullability(a.dataType(), common)
                        ? a
                        : Trees.cast(a, common, true))
            .toList();
    Expression array =
        elements.isEmpty()
            ? new Literal(new GenericArrayData(new Object[0]), new ArrayType(common, false))
            : new CreateArray(Scala.seq(elements), false);
    return new PackedArguments(!parameter.isNullable(), array);
  }

  /** The arguments that {@code argument} stands for. */
  static Stream<Expression> unpacked(Expression argument) {
    return argument instanceof PackedArguments packed
        ? Trees.children(packed.child(0)).stream()
        : Stream.of(argument);
  }

  /**
   * A type that holds each of {@code types} unchanged. They may differ from the declared one in
   * precision, scale, collation or field names. Decimals of several scales travel as text, because
   * a common scale would add digits to some, and past 38 digits round others.
   */
  private static DataType commonType(ValueType declared, List<DataType> types) {
    if (declared.kind() == ValueType.Kind.DECIMAL && !types.isEmpty()) {
      List<DecimalType> decimals = types.stream().map(DecimalType.class::cast).toList();
      return decimals.stream().map(DecimalType::scale).distinct().count() > 1
          ? DataTypes.StringType
          : Collections.max(decimals, Comparator.comparing(DecimalType::precision));
    }
    if (declared.kind() == ValueType.Kind.TIME && !types.isEmpty()) {
      // TIME(9) is finer than the declared TIME(6).
      return Collections.max(types, Comparator.comparing(DataType::sql));
    }
    List<DataType> members = new ArrayList<>();
    for (ValueType.Member member : declared.members()) {
      int index = members.size();
      members.add(
          commonType(member.type(), types.stream().map(t -> SparkTypes.member(t, index)).toList()));
    }
    return members.isEmpty() ? SparkTypes.of(declared) : SparkTypes.nested(declared, members);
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
  protected Expression withChildren(List<Expression> children) {
    return new PackedArguments(details, children.get(0));
  }

  @Override
  public String sql() {
    return Trees.children(child(0)).stream().map(Expression::sql).collect(joining(", "));
  }
}
