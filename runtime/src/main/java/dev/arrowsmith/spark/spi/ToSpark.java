package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.spi.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Makes Spark's stored values for generated code. Null stays null. Decimals and times have passed
 * {@code ResultLimits}.
 */
public final class ToSpark {
  private ToSpark() {}

  public static @Nullable Object value(@Nullable String value) {
    return value == null ? null : UTF8String.fromString(value);
  }

  public static @Nullable Object value(@Nullable Enum<?> value) {
    return value == null ? null : UTF8String.fromString(value.name());
  }

  /** A copy, because the method may use its array again. */
  public static @Nullable Object value(byte @Nullable [] value) {
    return value == null ? null : value.clone();
  }

  public static @Nullable Integer value(@Nullable LocalDate value) {
    return value == null ? null : Values.stored(value);
  }

  public static @Nullable Long value(@Nullable LocalTime value) {
    return value == null ? null : Values.stored(value);
  }

  public static @Nullable Long value(@Nullable Instant value) {
    return value == null ? null : Values.stored(value);
  }

  public static @Nullable Long value(@Nullable LocalDateTime value) {
    return value == null ? null : Values.stored(value);
  }

  public static @Nullable Long value(@Nullable Duration value) {
    return value == null ? null : Values.stored(value);
  }

  public static @Nullable Integer value(@Nullable Period value) {
    return value == null ? null : Values.stored(value);
  }

  /** A copy, because the method may use the variant's arrays again. */
  public static @Nullable Object variant(@Nullable Variant value) {
    return value == null
        ? null
        : new VariantVal(value.getValue().clone(), value.getMetadata().clone());
  }

  public static @Nullable Object decimal(@Nullable BigDecimal value, int precision) {
    return value == null ? null : Decimal.apply(value, precision, value.scale());
  }

  public static @Nullable Object array(boolean @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static @Nullable Object array(byte @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static @Nullable Object array(short @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static @Nullable Object array(int @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static @Nullable Object array(long @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static @Nullable Object array(float @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static @Nullable Object array(double @Nullable [] value) {
    return value == null ? null : UnsafeArrayData.fromPrimitiveArray(value);
  }

  public static Object array(@Nullable Object[] stored) {
    return new GenericArrayData(stored);
  }

  public static Object map(Object[] keys, @Nullable Object[] values) {
    return new ArrayBasedMapData(new GenericArrayData(keys), new GenericArrayData(values));
  }

  public static Object struct(@Nullable Object[] fields) {
    return new GenericInternalRow(fields);
  }
}
