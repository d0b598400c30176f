package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/**
 * Finds the vectors for what a function takes as it is: a table's columns, or an untyped vector.
 */
public final class ColumnTypes {
  private ColumnTypes() {}

  public static ValueType ofTable(StructType table) throws Mismatch {
    return struct(table, "");
  }

  /** The type of the vector for a value of type {@code actual}, which fits {@code declared}. */
  public static ValueType ofVector(ValueType declared, DataType actual) {
    try {
      return declared.contains(ValueType.Kind.ANY)
          ? of(actual, "")
          : SparkTypes.concrete(declared, actual);
    } catch (Mismatch unbound) {
      throw new IllegalArgumentException("No vector holds " + actual.sql(), unbound);
    }
  }

  /** An array's element, a map's key and value, or a struct's fields, as {@code type} is stored. */
  public static List<StructField> members(DataType type) {
    if (type instanceof UserDefinedType<?> custom) {
      return members(custom.sqlType());
    } else if (type instanceof ArrayType array) {
      return List.of(
          DataTypes.createStructField("element", array.elementType(), array.containsNull()));
    } else if (type instanceof MapType map) {
      return List.of(
          DataTypes.createStructField("key", map.keyType(), false),
          DataTypes.createStructField("value", map.valueType(), map.valueContainsNull()));
    }
    return type instanceof StructType struct ? List.of(struct.fields()) : List.of();
  }

  private static ValueType struct(StructType struct, String path) throws Mismatch {
    List<ValueType.Member> members = new ArrayList<>();
    for (StructField field : struct.fields()) {
      members.add(ValueType.field(field.name(), of(field.dataType(), path + field.name())));
    }
    return ValueType.struct(members);
  }

  /** Arrow's struct vectors keep one child per name. */
  private static void requireDistinctNames(StructType struct, String path) throws Mismatch {
    Set<String> seen = new HashSet<>();
    for (String name : struct.fieldNames()) {
      if (!seen.add(name)) {
        throw new Mismatch(
            "the column %s has more than one field %s, which a batch cannot. Rename one"
                .formatted(path, name));
      }
    }
  }

  static ValueType of(DataType type, String path) throws Mismatch {
    if (type instanceof StructType struct) {
      requireDistinctNames(struct, path);
      return struct(struct, path + ".");
    } else if (type instanceof ArrayType array) {
      return ValueType.array(of(array.elementType(), path));
    } else if (type instanceof MapType map) {
      return ValueType.map(of(map.keyType(), path), of(map.valueType(), path));
    } else if (type instanceof UserDefinedType<?> custom) {
      return of(custom.sqlType(), path);
    } else if (type instanceof NullType) {
      // It is all NULLs, and Arrow's own vector for that has none of the usual buffers.
      return ValueType.BOOLEAN;
    } else if (type instanceof DecimalType decimal) {
      return ValueType.decimal(decimal.precision(), decimal.scale());
    }
    return SparkTypes.kindOf(type)
        .map(ValueType::of)
        .orElseThrow(
            () ->
                new Mismatch(
                    "the column %s holds %s, which a batch cannot. Cast it or leave it out"
                        .formatted(path, type.sql())));
  }
}
