package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.TypeCoercion$;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;

/** Says which casts lose nothing, whatever the session's ANSI setting. */
public final class Widening {
  private Widening() {}

  /** Whether both are numbers, and {@code to} has every value of {@code from}. */
  public static boolean widensNumber(DataType from, DataType to) {
    return from instanceof NumericType && to instanceof NumericType && keepsValues(from, to);
  }

  /** The narrowest type that has every value of both. */
  public static Optional<DataType> common(DataType left, DataType right) {
    return common(left, right, Widening::commonLeaf);
  }

  /** The same, where {@code leaves} decides for each pair of different types without members. */
  static Optional<DataType> common(
      DataType left, DataType right, BiFunction<DataType, DataType, Optional<DataType>> leaves) {
    if (left.equals(right) || right instanceof NullType) {
      return Optional.of(left);
    } else if (left instanceof NullType) {
      return Optional.of(right);
    } else if (left instanceof ArrayType a && right instanceof ArrayType b) {
      return common(a.elementType(), b.elementType(), leaves)
          .map(element -> new ArrayType(element, a.containsNull() || b.containsNull()));
    } else if (left instanceof MapType a && right instanceof MapType b) {
      boolean hasNulls = a.valueContainsNull() || b.valueContainsNull();
      return common(a.keyType(), b.keyType(), leaves)
          .flatMap(
              key ->
                  common(a.valueType(), b.valueType(), leaves)
                      .map(value -> new MapType(key, value, hasNulls)));
    } else if (left instanceof StructType a && right instanceof StructType b) {
      return a.size() == b.size() ? commonStruct(a, b, leaves) : Optional.empty();
    }
    return leaves.apply(left, right);
  }

  private static Optional<DataType> commonStruct(
      StructType left,
      StructType right,
      BiFunction<DataType, DataType, Optional<DataType>> leaves) {
    StructField[] fields = new StructField[left.size()];
    for (int i = 0; i < fields.length; i++) {
      StructField a = left.fields()[i];
      StructField b = right.fields()[i];
      Optional<DataType> type = common(a.dataType(), b.dataType(), leaves);
      if (type.isEmpty() || !(boolean) SQLConf.get().resolver().apply(a.name(), b.name())) {
        return Optional.empty();
      }
      fields[i] = new StructField(a.name(), type.get(), a.nullable() || b.nullable(), a.metadata());
    }
    return Optional.of(new StructType(fields));
  }

  static Optional<DataType> commonLeaf(DataType left, DataType right) {
    if (left instanceof StringType a && right instanceof StringType b) {
      // CHAR and VARCHAR widen to STRING, but no collation stands for another.
      return Stream.of(left, right, DataTypes.StringType)
          .filter(text -> text.getClass() == StringType.class && a.collationId() == b.collationId())
          .filter(text -> ((StringType) text).collationId() == a.collationId())
          .findFirst();
    }
    // Spark takes FLOAT for an INT and a FLOAT, which only DOUBLE holds.
    return Scala.optional(
            TypeCoercion$.MODULE$.findWiderTypeWithoutStringPromotionForTwo(left, right))
        .stream()
        .flatMap(
            wider -> Stream.of(wider, wider instanceof FloatType ? DataTypes.DoubleType : wider))
        .filter(wider -> keepsValues(left, wider) && keepsValues(right, wider))
        .findFirst();
  }

  private static boolean keepsValues(DataType from, DataType to) {
    // Two local times can be one instant, and a floating type has too few digits for its integer.
    boolean merges =
        from instanceof TimestampNTZType
            || (from instanceof IntegralType
                && (to instanceof FloatType || to instanceof DoubleType)
                && from.defaultSize() >= to.defaultSize());
    return from.equals(to) || (!merges && Cast.canUpCast(from, to));
  }
}
