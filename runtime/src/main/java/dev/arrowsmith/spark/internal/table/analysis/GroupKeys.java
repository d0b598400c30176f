package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.function.CallDetails;
import dev.arrowsmith.spark.internal.function.Coercion;
import dev.arrowsmith.spark.internal.function.Mismatch;
import dev.arrowsmith.spark.internal.function.TypeVariables;
import dev.arrowsmith.spark.internal.function.Widening;
import dev.arrowsmith.spark.internal.table.TableCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering$;
import org.apache.spark.sql.catalyst.optimizer.NormalizeFloatingNumbers$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;

/** Checks the types of {@code PARTITION BY} keys, and makes a function's {@code @Key} of them. */
final class GroupKeys {
  private GroupKeys() {}

  static void requireOrderable(Expression value, String clause) throws Mismatch {
    if (!RowOrdering$.MODULE$.isOrderable(value.dataType())) {
      throw new Mismatch(
          "%s has a value of type %s, which cannot be compared"
              .formatted(clause, value.dataType().sql()));
    }
  }

  /** The type in which the keys of two tables can be compared without merging any. */
  static DataType common(DataType left, DataType right) throws Mismatch {
    return Widening.common(left, right)
        .orElseThrow(
            () ->
                new Mismatch(
                    "its tables are partitioned by %s and by %s, and no type holds both without loss. CAST one"
                        .formatted(left.sql(), right.sql())));
  }

  /** The field of the function's key that each of {@code keys} is for, if that is a struct. */
  static List<String> fieldNames(TableSignature signature, List<Expression> keys) {
    if (signature.has(TableSignature.Feature.KEY_BY_NAME)) {
      return keys.stream()
          .map(key -> key instanceof NamedExpression named ? named.name() : key.sql())
          .toList();
    }
    return Stream.ofNullable(signature.key())
        .flatMap(key -> key.type().members().stream())
        .map(ValueType.Member::name)
        .toList();
  }

  /** {@code call} with the type variables that its keys decide. */
  static TableCall bind(
      TableCall call, Parameter parameter, List<DataType> types, List<String> names)
      throws Mismatch {
    if (!parameter.type().contains(ValueType.Kind.ANY)) {
      return call;
    }
    CallDetails details =
        call.details()
            .with(TypeVariables.withKey(call.details(), parameter, key(parameter, types, names)));
    ValueType schema = call.schema().bind(details.variables());
    return new TableCall(details, schema, (StructType) SparkTypes.of(schema));
  }

  /** The expression that gives {@code parameter} its value from a row of keys. */
  static Expression argument(Parameter parameter, List<DataType> types, List<String> names)
      throws Mismatch {
    Expression key = key(parameter, types, names);
    return Coercion.of(key.dataType(), parameter.type(), "the key " + parameter.javaName())
        .apply(key);
  }

  private static Expression key(Parameter parameter, List<DataType> types, List<String> names)
      throws Mismatch {
    List<Expression> keys =
        IntStream.range(0, types.size())
            .<Expression>mapToObj(i -> new BoundReference(i, types.get(i), true))
            .toList();
    ValueType wanted = parameter.type();
    boolean isRecord = wanted.kind() == ValueType.Kind.STRUCT;
    boolean byPosition = isRecord && !(types.size() == 1 && isStruct(types.get(0)));
    int count = byPosition ? wanted.members().size() : 1;
    if (keys.size() != count) {
      throw new Mismatch(
          "its @Key %s takes %s key(s), but PARTITION BY has %s"
              .formatted(parameter.javaName(), count, keys.size()));
    }
    List<Expression> fields = new ArrayList<>();
    for (int i = 0; byPosition && i < count; i++) {
      fields.add(new Literal(UTF8String.fromString(names.get(i)), DataTypes.StringType));
      fields.add(keys.get(i));
    }
    // As in GROUP BY, the key of 0.0 and -0.0 is 0.0, whichever row comes first.
    return NormalizeFloatingNumbers$.MODULE$.normalize(
        byPosition ? new CreateNamedStruct(Scala.seq(fields)) : keys.get(0));
  }

  private static boolean isStruct(DataType type) {
    return type instanceof UserDefinedType<?> custom
        ? isStruct(custom.sqlType())
        : type instanceof StructType;
  }
}
