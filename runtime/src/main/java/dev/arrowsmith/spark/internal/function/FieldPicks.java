package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.SpecializedGettersReader;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Which members of a nested value to keep, and in what order, at every depth.
 *
 * @param sources for each member of the result, its position in the value; empty to keep all as is
 * @param densifies whether the value is one of Spark ML's vectors, and becomes an array
 */
public record FieldPicks(
    DataType from,
    List<Integer> sources,
    List<FieldPicks> members,
    boolean changesNothing,
    boolean densifies)
    implements Serializable {
  static final FieldPicks NONE =
      new FieldPicks(DataTypes.NullType, List.of(), List.of(), true, false);

  static final FieldPicks DENSE =
      new FieldPicks(DataTypes.NullType, List.of(), List.of(), false, true);

  static FieldPicks of(DataType from, List<Integer> sources, List<FieldPicks> members) {
    int count = from instanceof StructType struct ? struct.size() : sources.size();
    boolean inOrder = sources.equals(IntStream.range(0, count).boxed().toList());
    return inOrder && members.stream().allMatch(FieldPicks::changesNothing)
        ? NONE
        : new FieldPicks(from, List.copyOf(sources), members, false, false);
  }

  Object apply(Object value) {
    if (changesNothing) {
      return value;
    }
    if (densifies) {
      return dense((InternalRow) value);
    }
    if (value instanceof MapData map) {
      return new ArrayBasedMapData(elements(map.keyArray(), 0), elements(map.valueArray(), 1));
    }
    if (value instanceof ArrayData array) {
      return elements(array, 0);
    }
    @Nullable Object[] fields = new Object[sources.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = member((InternalRow) value, sources.get(i), i);
    }
    return new GenericInternalRow(fields);
  }

  /**
   * The fields are: 0 for sparse or 1 for dense, a sparse one's size and indices, and the values.
   */
  private static ArrayData dense(InternalRow vector) {
    ArrayData values = vector.getArray(3);
    if (vector.getByte(0) == 1) {
      return values;
    }
    double[] all = new double[vector.getInt(1)];
    ArrayData indices = vector.getArray(2);
    for (int i = 0; i < indices.numElements(); i++) {
      all[indices.getInt(i)] = values.getDouble(i);
    }
    return UnsafeArrayData.fromPrimitiveArray(all);
  }

  private ArrayData elements(ArrayData array, int member) {
    if (members.get(member).changesNothing) {
      return array;
    }
    @Nullable Object[] elements = new Object[array.numElements()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = member(array, i, member);
    }
    return new GenericArrayData(elements);
  }

  private @Nullable Object member(SpecializedGetters container, int index, int member) {
    DataType type = SparkTypes.member(from, sources.get(member));
    return container.isNullAt(index)
        ? null
        : members
            .get(member)
            .apply(SpecializedGettersReader.read(container, index, type, true, true));
  }
}
