package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.analysis.AnsiTypeCoercion;
import org.apache.spark.sql.catalyst.analysis.TypeCoercion;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.AbstractDataType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DecimalType$;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.FractionalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampType;
import scala.Option;

/**
 * The implicit cast from one type without parts to another.
 *
 * @param narrows whether the cast must be range-checked, whatever the ANSI setting
 * @param cost 0 for an exact match, and more the further the cast goes
 */
record LeafCoercion(DataType target, boolean narrows, int cost) {
  private static final int NARROWING = 100;
  private static final int OTHER_FAMILY = 200;
  private static final List<Class<?>> NUMBERS =
      List.of(
          ByteType.class,
          ShortType.class,
          IntegerType.class,
          LongType.class,
          DecimalType.class,
          FloatType.class,
          DoubleType.class);

  static LeafCoercion of(DataType from, ValueType wanted, String path) throws Mismatch {
    DataType to = SparkTypes.of(wanted);
    boolean anyDecimal = to instanceof DecimalType && wanted.precision() == 0;
    if (from.equals(to) || (anyDecimal && from instanceof DecimalType) || isStoredAlike(from, to)) {
      return new LeafCoercion(from, false, 0);
    }
    if (from instanceof NullType) {
      return new LeafCoercion(to, false, 1);
    }
    if (wanted.kind() == Kind.VARIANT) {
      // Spark's implicit cast would take JSON for one string.
      String fix =
          from instanceof StringType
              ? "parse_json"
              : SparkTypes.members(from).isEmpty() ? "a CAST" : "to_variant_object";
      throw new Mismatch("%s is %s, not VARIANT; use %s".formatted(path, from.sql(), fix));
    }
    if (cuts(from, to, wanted.isWhole())) {
      throw new Mismatch(
          "%s is %s, and %s would cut it; write a CAST if that is meant"
              .formatted(path, from.sql(), wanted));
    }
    DataType target =
        anyDecimal && from instanceof IntegralType
            ? DecimalType$.MODULE$.forType(from)
            : implicitTarget(from, anyDecimal ? DecimalType$.MODULE$ : to)
                .orElseThrow(
                    () -> new Mismatch("%s is %s, not %s".formatted(path, from.sql(), wanted)));
    if (from instanceof NumericType && target instanceof NumericType) {
      return betweenNumbers(from, target);
    }
    boolean widens = from instanceof DateType && target instanceof DatetimeType;
    return new LeafCoercion(
        target, false, widens ? (target instanceof TimestampType ? 2 : 3) : OTHER_FAMILY);
  }

  /** Collations and interval fields do not change what is stored. */
  static boolean isStoredAlike(DataType from, DataType to) {
    Optional<Kind> kind = SparkTypes.kindOf(from).filter(Kind::isComplete);
    return kind.isPresent() && kind.equals(SparkTypes.kindOf(to));
  }

  private static boolean cuts(DataType from, DataType to, boolean isWhole) {
    boolean fractional =
        from instanceof DecimalType decimal ? decimal.scale() > 0 : from instanceof FractionalType;
    return (fractional && (isWhole || to instanceof IntegralType))
        || (from instanceof DatetimeType && !isTime(from) && to instanceof DateType);
  }

  private static Optional<DataType> implicitTarget(DataType from, AbstractDataType to) {
    if (from instanceof DatetimeType
        && to instanceof DatetimeType other
        && (isTime(from) || isTime(other))) {
      // Spark would drop a date or make one up, where it has such a cast at all.
      return Optional.empty();
    }
    Expression sample = new BoundReference(0, from, true);
    Option<Expression> cast =
        SQLConf.get().ansiEnabled()
            ? AnsiTypeCoercion.implicitCast(sample, to)
            : TypeCoercion.implicitCast(sample, to);
    return Scala.optional(cast).map(Expression::dataType);
  }

  private static boolean isTime(DataType type) {
    return SparkTypes.kindOf(type).equals(Optional.of(Kind.TIME));
  }

  private static LeafCoercion betweenNumbers(DataType from, DataType to) {
    int steps = rank(to) - rank(from);
    if (steps < 0 || (to instanceof DecimalType decimal && !decimal.isWiderThan(from))) {
      return new LeafCoercion(to, true, NARROWING - steps);
    }
    // FLOAT loses digits that DOUBLE keeps, so it ranks just after DOUBLE.
    boolean lossy = to instanceof FloatType && rank(from) >= rank(DataTypes.IntegerType);
    return new LeafCoercion(to, false, Math.max(1, lossy ? 2 * steps + 3 : 2 * steps));
  }

  private static int rank(DataType type) {
    return IntStream.range(0, NUMBERS.size())
        .filter(i -> NUMBERS.get(i).isInstance(type))
        .findFirst()
        .orElseThrow();
  }
}
