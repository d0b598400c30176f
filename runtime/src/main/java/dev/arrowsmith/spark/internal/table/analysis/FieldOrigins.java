package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.runtime.internal.vector.Schemas;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.function.ColumnTypes;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Shows {@code analyze} its inputs as Arrow fields, and gives each field that it hands back the
 * type that it had in Spark. Arrow knows no collation, user-defined type, interval fields or
 * watermark.
 */
final class FieldOrigins {
  private record Origin(Field field, StructField column) {}

  // A field keeps its FieldType when it is renamed.
  private final IdentityHashMap<FieldType, Origin> origins = new IdentityHashMap<>();

  Schema describe(ValueType type, StructType table, ZoneId zone) {
    return new Schema(describe(Schemas.toArrow(type, zone).getFields(), table));
  }

  /** {@code plain}, a nullable field, with the nullability of {@code column} throughout. */
  Field describe(Field plain, StructField column) {
    List<Field> children =
        ColumnTypes.members(column.dataType()).isEmpty()
            ? plain.getChildren()
            : describe(Schemas.members(plain), column.dataType());
    if (plain.getType() instanceof ArrowType.Map) {
      Field entries = plain.getChildren().get(0);
      children = List.of(new Field(entries.getName(), entries.getFieldType(), children));
    }
    Field field =
        new Field(
            plain.getName(), new FieldType(column.nullable(), plain.getType(), null), children);
    origins.put(field.getFieldType(), new Origin(field, column));
    return field;
  }

  private List<Field> describe(List<Field> plain, DataType parent) {
    List<StructField> members = ColumnTypes.members(parent);
    return IntStream.range(0, plain.size())
        .mapToObj(i -> describe(plain.get(i), members.get(i)))
        .toList();
  }

  /** The Spark type of {@code fields}, which are the members of {@code type}. */
  StructType restore(List<Field> fields, ValueType type) {
    StructField[] columns = new StructField[fields.size()];
    Arrays.setAll(columns, i -> restore(fields.get(i), type.members().get(i)));
    return new StructType(columns);
  }

  private StructField restore(Field field, ValueType.Member member) {
    Origin origin = origins.get(field.getFieldType());
    return origin != null && origin.field().getChildren().equals(field.getChildren())
        ? new StructField(
            member.name(),
            origin.column().dataType(),
            field.isNullable(),
            origin.column().metadata())
        : DataTypes.createStructField(
            member.name(), typeOf(field, member.type()), field.isNullable());
  }

  private DataType typeOf(Field field, ValueType type) {
    StructType members = restore(Schemas.members(field), type.layout());
    return switch (type.kind()) {
      case ARRAY -> new ArrayType(members.apply(0).dataType(), members.apply(0).nullable());
      case MAP ->
          new MapType(
              members.apply(0).dataType(),
              members.apply(1).dataType(),
              members.apply(1).nullable());
      case STRUCT -> members;
      default -> SparkTypes.of(type);
    };
  }
}
