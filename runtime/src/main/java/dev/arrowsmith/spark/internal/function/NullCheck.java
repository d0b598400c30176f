package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.runtime.internal.vector.Schemas;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds a NULL in output whose type forbids one, since Spark would read it as a zero. */
public final class NullCheck {
  private final int position;
  private final String path;
  private final boolean required;
  private final ValueType type;
  private final NullCheck[] members;

  private NullCheck(int position, String path, StructField field, ValueType type) {
    this.position = position;
    this.path = path;
    this.required = !field.nullable();
    this.type = type;
    // The insides of a type variable's value are as Spark gave them.
    this.members =
        type.kind() == ValueType.Kind.ANY
            ? new NullCheck[0]
            : of(field.dataType(), type, path + ".", 0);
  }

  /**
   * The checks for {@code columns}, of type {@code schema}, which follow {@code carried} others in
   * a row.
   */
  public static NullCheck[] of(StructType columns, ValueType schema, int carried) {
    return of(columns, schema, "", carried);
  }

  private static NullCheck[] of(DataType parent, ValueType type, String prefix, int offset) {
    List<StructField> fields = ColumnTypes.members(parent);
    return IntStream.range(0, fields.size())
        .mapToObj(
            i ->
                new NullCheck(
                    offset + i, prefix + fields.get(i).name(), fields.get(i), type.member(i)))
        .filter(check -> check.required || check.members.length > 0)
        .toArray(NullCheck[]::new);
  }

  public void checkField(InternalRow row, CallSite site) {
    check(row, position, site);
  }

  private void check(SpecializedGetters from, int index, CallSite site) {
    if (from.isNullAt(index)) {
      if (required) {
        throw Schemas.forbiddenNull(site, path);
      }
      return;
    }
    for (NullCheck member : members) {
      switch (type.kind()) {
        case ARRAY -> member.checkElements(from.getArray(index), site);
        case MAP -> {
          MapData map = from.getMap(index);
          member.checkElements(member.position == 0 ? map.keyArray() : map.valueArray(), site);
        }
        default -> member.checkField(from.getStruct(index, type.members().size()), site);
      }
    }
  }

  private void checkElements(ArrayData elements, CallSite site) {
    for (int i = 0; i < elements.numElements(); i++) {
      check(elements, i, site);
    }
  }
}
