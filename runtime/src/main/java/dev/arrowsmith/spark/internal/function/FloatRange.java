package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.catalyst.ValueConversion;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.errors.QueryExecutionErrors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/**
 * Fails for a finite {@code DOUBLE} that is about to become an infinite {@code FLOAT}, which
 * Spark's cast allows even in ANSI mode. Its details are the type of that cast.
 */
@SuppressWarnings("serial")
final class FloatRange extends ValueConversion<DataType> {
  private FloatRange(DataType target, Expression value) {
    super(target, value);
  }

  /** {@code value}, with a check if a cast to {@code target} needs one at any depth. */
  static Expression checked(Expression value, DataType target) {
    return narrows(value.dataType(), target) ? new FloatRange(target, value) : value;
  }

  private static boolean narrows(DataType from, DataType to) {
    List<DataType> members = SparkTypes.members(from);
    return (from instanceof DoubleType && to instanceof FloatType)
        || IntStream.range(0, members.size())
            .anyMatch(i -> narrows(members.get(i), SparkTypes.member(to, i)));
  }

  @Override
  public Object convert(Object value) {
    check(value, dataType(), details);
    return value;
  }

  private static void check(Object value, DataType from, DataType to) {
    if (value instanceof Double number) {
      if (to instanceof FloatType
          && Double.isFinite(number)
          && Float.isInfinite(number.floatValue())) {
        throw QueryExecutionErrors.castingCauseOverflowError(number, from, to);
      }
    } else if (value instanceof MapData map) {
      checkElements(map.keyArray(), 0, from, to);
      checkElements(map.valueArray(), 1, from, to);
    } else if (value instanceof ArrayData array) {
      checkElements(array, 0, from, to);
    } else if (value instanceof InternalRow struct) {
      for (int i = 0; i < struct.numFields(); i++) {
        checkSlot(struct, i, SparkTypes.member(from, i), SparkTypes.member(to, i));
      }
    }
  }

  private static void checkElements(ArrayData array, int member, DataType from, DataType to) {
    for (int i = 0; i < array.numElements(); i++) {
      checkSlot(array, i, SparkTypes.member(from, member), SparkTypes.member(to, member));
    }
  }

  private static void checkSlot(SpecializedGetters slots, int index, DataType from, DataType to) {
    if (!slots.isNullAt(index)) {
      check(slots.get(index, from), from, to);
    }
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new FloatRange(details, children.get(0));
  }

  @Override
  public String toString() {
    return "float_range(" + child(0) + ")";
  }
}
