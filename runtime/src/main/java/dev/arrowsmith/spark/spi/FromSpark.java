package dev.arrowsmith.spark.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.runtime.Utf8View;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.runtime.spi.Variants;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.math.BigDecimal;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/**
 * Reads Spark's stored values for generated code, which sees them as {@code Object} so that it
 * never depends on Catalyst's classes.
 *
 * <p>All functions share these methods and their type profiles. Testing for the commonest container
 * first keeps its accessors inlined however many others a JVM has seen.
 */
public final class FromSpark {
  // Up to here, one loop beats a check for NULLs followed by a bulk copy.
  private static final int SHORT_ARRAY = 24;

  private FromSpark() {}

  public static String string(Object stored) {
    UTF8String text = (UTF8String) stored;
    return text.getBaseObject() instanceof byte[] bytes
        ? new String(bytes, arrayOffset(text), text.numBytes(), UTF_8)
        : text.toString();
  }

  public static Utf8View view(Object stored) {
    UTF8String text = (UTF8String) stored;
    boolean onHeap = text.getBaseObject() instanceof byte[];
    byte[] bytes = onHeap ? (byte[]) text.getBaseObject() : text.getBytes();
    return Utf8View.wrap(bytes, onHeap ? arrayOffset(text) : 0, text.numBytes());
  }

  private static int arrayOffset(UTF8String text) {
    return (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
  }

  /** A copy, because the method may change it and Spark shares a literal's array between rows. */
  public static byte[] binary(Object stored) {
    return ((byte[]) stored).clone();
  }

  public static BigDecimal decimal(Object stored) {
    return ((Decimal) stored).toJavaBigDecimal();
  }

  /** It may be kept, as Spark copies a variant's bytes out of a row or a column. */
  public static Variant variant(Object stored, String field) {
    VariantVal variant = (VariantVal) stored;
    return Variants.of(variant.getValue(), variant.getMetadata(), field);
  }

  public static int size(Object array) {
    return ((ArrayData) array).numElements();
  }

  public static Object keys(Object map) {
    return ((MapData) map).keyArray();
  }

  public static Object values(Object map) {
    return ((MapData) map).valueArray();
  }

  /** The Spark type of an array's elements, a map's keys (0) or values (1), or a struct's field. */
  public static Object memberType(Object type, int index) {
    return SparkTypes.member((DataType) type, index);
  }

  /** Varargs of several scales are stored as text. */
  public static Object decimalAt(Object container, int index, Object type) {
    return type instanceof DecimalType decimal
        ? getters(container).getDecimal(index, decimal.precision(), decimal.scale())
        : Decimal.apply(new BigDecimal(string(textAt(container, index))));
  }

  public static Object structAt(Object container, int index, int fields) {
    return getters(container).getStruct(index, fields);
  }

  public static Object binaryAt(Object container, int index) {
    return getters(container).getBinary(index);
  }

  public static Object variantAt(Object container, int index) {
    return getters(container).getVariant(index);
  }

  public static Object arrayAt(Object container, int index) {
    return getters(container).getArray(index);
  }

  public static Object mapAt(Object container, int index) {
    return getters(container).getMap(index);
  }

  public static boolean isNull(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.isNullAt(index)
        : getters(container).isNullAt(index);
  }

  public static Object textAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getUTF8String(index)
        : getters(container).getUTF8String(index);
  }

  public static boolean booleanAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getBoolean(index)
        : getters(container).getBoolean(index);
  }

  public static byte byteAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getByte(index)
        : getters(container).getByte(index);
  }

  public static short shortAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getShort(index)
        : getters(container).getShort(index);
  }

  public static int intAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getInt(index)
        : getters(container).getInt(index);
  }

  public static long longAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getLong(index)
        : getters(container).getLong(index);
  }

  public static float floatAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getFloat(index)
        : getters(container).getFloat(index);
  }

  public static double doubleAt(Object container, int index) {
    return container instanceof UnsafeRow row
        ? row.getDouble(index)
        : getters(container).getDouble(index);
  }

  public static boolean[] booleans(Object array, String field) {
    return withoutNulls(array, field).toBooleanArray();
  }

  public static byte[] bytes(Object array, String field) {
    return withoutNulls(array, field).toByteArray();
  }

  public static short[] shorts(Object array, String field) {
    return withoutNulls(array, field).toShortArray();
  }

  public static int[] ints(Object array, String field) {
    if (!(array instanceof ColumnarArray columnar) || columnar.numElements() > SHORT_ARRAY) {
      return withoutNulls(array, field).toIntArray();
    }
    int[] values = new int[columnar.numElements()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columnar.getInt(Values.present(columnar.isNullAt(i), i, field));
    }
    return values;
  }

  public static long[] longs(Object array, String field) {
    if (!(array instanceof ColumnarArray columnar) || columnar.numElements() > SHORT_ARRAY) {
      return withoutNulls(array, field).toLongArray();
    }
    long[] values = new long[columnar.numElements()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columnar.getLong(Values.present(columnar.isNullAt(i), i, field));
    }
    return values;
  }

  public static float[] floats(Object array, String field) {
    if (!(array instanceof ColumnarArray columnar) || columnar.numElements() > SHORT_ARRAY) {
      return withoutNulls(array, field).toFloatArray();
    }
    float[] values = new float[columnar.numElements()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columnar.getFloat(Values.present(columnar.isNullAt(i), i, field));
    }
    return values;
  }

  public static double[] doubles(Object array, String field) {
    if (!(array instanceof ColumnarArray columnar) || columnar.numElements() > SHORT_ARRAY) {
      return withoutNulls(array, field).toDoubleArray();
    }
    double[] values = new double[columnar.numElements()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columnar.getDouble(Values.present(columnar.isNullAt(i), i, field));
    }
    return values;
  }

  private static ArrayData withoutNulls(Object stored, String field) {
    ArrayData array = (ArrayData) stored;
    int size = array.numElements();
    for (int i = 0; i < size; i++) {
      Values.present(
          array instanceof ColumnarArray columnar ? columnar.isNullAt(i) : array.isNullAt(i),
          i,
          field);
    }
    return array;
  }

  private static SpecializedGetters getters(Object container) {
    return (SpecializedGetters) container;
  }
}
