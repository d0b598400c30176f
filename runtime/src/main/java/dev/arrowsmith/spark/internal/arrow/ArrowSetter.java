package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorWriter;
import java.math.RoundingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** Copies one of Spark's stored values into Arrow. */
@FunctionalInterface
interface ArrowSetter {
  /** Copies a slot that is not NULL. */
  void setPresent(VectorWriter out, int row, SpecializedGetters from, int index);

  default void set(VectorWriter out, int row, SpecializedGetters from, int index) {
    if (from.isNullAt(index)) {
      out.setNull(row);
    } else {
      setPresent(out, row, from, index);
    }
  }

  /** The setter for a type whose decimals have their real precision. */
  static ArrowSetter of(ValueType type) {
    ArrowSetter[] members =
        type.members().stream().map(m -> of(m.type())).toArray(ArrowSetter[]::new);
    return switch (type.kind().storage) {
      case ANY -> throw new IllegalArgumentException("No vector holds a type variable");
      case BOOLEAN -> (out, row, from, i) -> out.setBoolean(row, from.getBoolean(i));
      case BYTE -> (out, row, from, i) -> out.setByte(row, from.getByte(i));
      case SHORT -> (out, row, from, i) -> out.setShort(row, from.getShort(i));
      case INT -> (out, row, from, i) -> out.setInt(row, from.getInt(i));
      case LONG -> (out, row, from, i) -> out.setLong(row, from.getLong(i));
      case FLOAT -> (out, row, from, i) -> out.setFloat(row, from.getFloat(i));
      case DOUBLE -> (out, row, from, i) -> out.setDouble(row, from.getDouble(i));
      case BINARY -> (out, row, from, i) -> out.setBinary(row, from.getBinary(i));
      case TEXT ->
          (out, row, from, i) -> {
            UTF8String text = from.getUTF8String(i);
            text.writeToMemory(null, out.startBytes(row, text.numBytes()));
          };
      case VARIANT ->
          (out, row, from, i) -> {
            VariantVal variant = from.getVariant(i);
            out.child(0).setBinary(row, variant.getValue());
            out.child(1).setBinary(row, variant.getMetadata());
          };
      case DECIMAL ->
          (out, row, from, i) ->
              out.setDecimal(
                  row,
                  from.getDecimal(i, type.precision(), type.scale())
                      .toJavaBigDecimal()
                      .setScale(type.scale(), RoundingMode.HALF_UP));
      case ARRAY -> (out, row, from, i) -> setElements(out, row, members, from.getArray(i));
      case MAP ->
          (out, row, from, i) -> {
            MapData map = from.getMap(i);
            setElements(out, row, members, map.keyArray(), map.valueArray());
          };
      case STRUCT ->
          (out, row, from, i) -> {
            InternalRow struct = from.getStruct(i, members.length);
            for (int field = 0; field < members.length; field++) {
              members[field].set(out.child(field), row, struct, field);
            }
          };
    };
  }

  private static void setElements(
      VectorWriter out, int row, ArrowSetter[] members, ArrayData... parts) {
    int size = parts[0].numElements();
    int start = out.startElements(row, size);
    for (int part = 0; part < parts.length; part++) {
      for (int i = 0; i < size; i++) {
        members[part].set(out.child(part), start + i, parts[part], i);
      }
    }
  }
}
