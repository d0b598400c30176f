package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.runtime.spi.Variants;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Copies an Arrow value to the heap in Spark's form, so that it may outlive its vector. */
@FunctionalInterface
public interface ArrowGetter {
  /** Reads a slot that is not NULL. Only a decimal that overflows can give null. */
  @Nullable Object getPresent(VectorReader in, int row);

  default @Nullable Object get(VectorReader in, int row) {
    return in.isNull(row) ? null : getPresent(in, row);
  }

  /**
   * The getter for a type whose decimals have their real precision. It throws a {@link
   * ValueException} for what Arrow can hold and Spark cannot.
   */
  static ArrowGetter of(ValueType type, ResultLimits limits) {
    ArrowGetter[] members =
        type.members().stream().map(m -> of(m.type(), limits)).toArray(ArrowGetter[]::new);
    return switch (type.kind().storage) {
      case ANY -> throw new IllegalArgumentException("No vector holds a type variable");
      case BOOLEAN -> VectorReader::getBoolean;
      case BYTE -> VectorReader::getByte;
      case SHORT -> VectorReader::getShort;
      case INT -> VectorReader::getInt;
      case LONG -> VectorReader::getLong;
      case FLOAT -> VectorReader::getFloat;
      case DOUBLE -> VectorReader::getDouble;
      case BINARY -> VectorReader::getBinary;
      case TEXT -> (in, row) -> UTF8String.fromBytes(in.getBinary(row));
      case VARIANT ->
          (in, row) -> {
            Variant variant = Variants.get(in, row, "a result");
            return new VariantVal(variant.getValue(), variant.getMetadata());
          };
      case DECIMAL ->
          (in, row) -> {
            BigDecimal value = limits.fit(in.getDecimal(row), type.precision(), type.scale());
            return value == null ? null : Decimal.apply(value, type.precision(), type.scale());
          };
      case ARRAY -> (in, row) -> new GenericArrayData(elements(in, row, members, 0));
      case MAP -> {
        Comparator<Object> keyOrder =
            TypeUtils.getInterpretedOrdering(SparkTypes.of(type.member(0)));
        yield (in, row) -> {
          @Nullable Object[] keys = elements(in, row, members, 0);
          requireDistinct(keys, keyOrder);
          return new ArrayBasedMapData(
              new GenericArrayData(keys), new GenericArrayData(elements(in, row, members, 1)));
        };
      }
      case STRUCT ->
          (in, row) -> {
            @Nullable Object[] fields = new Object[members.length];
            for (int i = 0; i < fields.length; i++) {
              fields[i] = members[i].get(in.child(i), row);
            }
            return new GenericInternalRow(fields);
          };
    };
  }

  /** Whether a vector of {@code produced} is what Spark would make of it for {@code wanted}. */
  static boolean passesUnchanged(ValueType produced, ValueType wanted) {
    boolean isChecked =
        Stream.of(Kind.DECIMAL, Kind.MAP, Kind.VARIANT).anyMatch(produced::contains);
    return !isChecked && ArrowFields.matches(ArrowFields.of("", produced), wanted);
  }

  private static void requireDistinct(@Nullable Object[] keys, Comparator<Object> order) {
    Set<Object> seen = new TreeSet<>(order);
    for (Object key : keys) {
      if (!seen.add(Values.key(key))) {
        throw new ValueException("two keys of a returned map are equal in SQL", key);
      }
    }
  }

  private static @Nullable Object[] elements(
      VectorReader in, int row, ArrowGetter[] members, int part) {
    int start = in.start(row);
    @Nullable Object[] elements = new Object[in.size(row)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = members[part].get(in.child(part), start + i);
    }
    return elements;
  }
}
