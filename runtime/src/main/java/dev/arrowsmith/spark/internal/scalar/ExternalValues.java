package dev.arrowsmith.spark.internal.scalar;

import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCoercion;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.SpecializedGettersReader;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Handles the objects that Spark gives a plain Java UDF, and takes back from one. */
public final class ExternalValues {
  private ExternalValues() {}

  /** The SQL type of a value, as far as it shows. Spark does not tell a UDF its argument types. */
  static DataType typeOf(@Nullable Object value) {
    if (value == null) {
      return DataTypes.NullType;
    } else if (value instanceof BigDecimal decimal) {
      int scale = Math.max(0, decimal.scale());
      return new DecimalType(
          Math.max(decimal.setScale(scale).precision(), Math.max(scale, 1)), scale);
    } else if (value instanceof Row row && row.schema() != null) {
      return row.schema();
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      return new MapType(commonType(map.keys()), commonType(map.values()), true);
    } else if (value instanceof scala.collection.Iterable<?> elements) {
      return new ArrayType(commonType(elements), true);
    }
    DataType leaf = SparkTypes.ofClass(value.getClass());
    if (leaf == null) {
      throw Errors.analysis("No Arrowsmith function takes a " + value.getClass().getName());
    }
    return leaf;
  }

  private static DataType commonType(scala.collection.Iterable<?> values) {
    List<DataType> types =
        Scala.<Object>list(values).stream().map(ExternalValues::typeOf).distinct().toList();
    return TypeCoercion.findWiderCommonType(Scala.seq(types)).get();
  }

  /** A stored value as an object that Spark takes from a UDF, with dates in {@code java.time}. */
  public static @Nullable Object fromStored(@Nullable Object stored, DataType type) {
    if (stored == null) {
      return null;
    } else if (type instanceof DateType) {
      return Values.date((int) stored);
    } else if (type instanceof TimestampType) {
      return Values.instant((long) stored);
    } else if (type instanceof ArrayType array) {
      return elements((ArrayData) stored, array.elementType());
    } else if (type instanceof MapType map) {
      List<?> keys = elements(((MapData) stored).keyArray(), map.keyType());
      List<?> values = elements(((MapData) stored).valueArray(), map.valueType());
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      IntStream.range(0, keys.size()).forEach(i -> entries.put(keys.get(i), values.get(i)));
      return entries;
    } else if (type instanceof StructType struct) {
      return RowFactory.create(
          IntStream.range(0, struct.size())
              .mapToObj(i -> slot((InternalRow) stored, i, SparkTypes.member(struct, i)))
              .toArray());
    }
    return CatalystTypeConverters.convertToScala(stored, type);
  }

  private static List<?> elements(ArrayData array, DataType type) {
    return IntStream.range(0, array.numElements()).mapToObj(i -> slot(array, i, type)).toList();
  }

  private static @Nullable Object slot(SpecializedGetters container, int index, DataType type) {
    return fromStored(SpecializedGettersReader.read(container, index, type, true, true), type);
  }

  /** The stored arguments of a fused call in readable form. {@code types} covers constants too. */
  public static Object[] describe(
      Signature signature, List<?> types, @Nullable Object[] arguments) {
    int[] columns = signature.columnPositions(types.size()).toArray();
    return IntStream.range(0, arguments.length)
        .mapToObj(i -> fromStored(arguments[i], (DataType) types.get(columns[i])))
        .toArray();
  }
}
