package dev.arrowsmith.runtime.internal.vector;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Maps SQL types to the Arrow types that Spark uses for them. */
public final class ArrowFields {
  static final ZoneId UTC = ZoneId.of("UTC");

  private static final int DECIMAL_BITS = 128;
  private static final String VARIANT_TAG = "variant";
  private static final List<Field> VARIANT_PARTS =
      List.of(
          Field.notNullable("value", ArrowType.Binary.INSTANCE),
          new Field(
              "metadata",
              new FieldType(false, ArrowType.Binary.INSTANCE, null, Map.of(VARIANT_TAG, "true")),
              null));

  private ArrowFields() {}

  /** A nullable field of the given type, whose timestamps are in UTC. */
  public static Field of(String name, ValueType type) {
    return of(name, type, UTC);
  }

  public static Field of(String name, ValueType type, ZoneId zone) {
    return field(name, type, zone, true);
  }

  private static Field field(String name, ValueType type, ZoneId zone, boolean nullable) {
    List<Field> children = new ArrayList<>(type.kind() == Kind.VARIANT ? VARIANT_PARTS : List.of());
    for (Member member : type.members()) {
      boolean isKey = type.kind() == Kind.MAP && children.isEmpty();
      children.add(field(member.name(), member.type(), zone, !isKey));
    }
    if (type.kind() == Kind.MAP) {
      FieldType entry = FieldType.notNullable(ArrowType.Struct.INSTANCE);
      children = List.of(new Field(MapVector.DATA_VECTOR_NAME, entry, children));
    }
    return new Field(name, new FieldType(nullable, arrowType(type, zone), null), children);
  }

  private static ArrowType arrowType(ValueType type, ZoneId zone) {
    return switch (type.kind()) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case TINYINT, SMALLINT, INT, BIGINT -> new ArrowType.Int(type.kind().storage.bits, true);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case STRING -> ArrowType.Utf8.INSTANCE;
      case BINARY -> ArrowType.Binary.INSTANCE;
      case LARGE_STRING -> ArrowType.LargeUtf8.INSTANCE;
      case LARGE_BINARY -> ArrowType.LargeBinary.INSTANCE;
      case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), DECIMAL_BITS);
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME -> new ArrowType.Time(TimeUnit.NANOSECOND, Long.SIZE);
      case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, zone.getId());
      case TIMESTAMP_NTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
      case DAY_TIME_INTERVAL -> new ArrowType.Duration(TimeUnit.MICROSECOND);
      case YEAR_MONTH_INTERVAL -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
      case ARRAY -> ArrowType.List.INSTANCE;
      case MAP -> new ArrowType.Map(false);
      case STRUCT, VARIANT -> ArrowType.Struct.INSTANCE;
      case ANY -> throw new IllegalArgumentException("No vector holds a type variable");
    };
  }

  /** Whether {@code field} itself, its children aside, stores values as {@code type} does. */
  public static boolean stores(Field field, ValueType type) {
    ArrowType actual = field.getType();
    if (field.getDictionary() != null) {
      return false;
    }
    return switch (type.kind()) {
      case DECIMAL ->
          type.precision() == 0
              ? actual instanceof ArrowType.Decimal decimal && decimal.getBitWidth() == DECIMAL_BITS
              : actual.equals(arrowType(type, UTC));
      case TIMESTAMP ->
          actual instanceof ArrowType.Timestamp timestamp
              && timestamp.getUnit() == TimeUnit.MICROSECOND
              && timestamp.getTimezone() != null;
      case MAP -> actual instanceof ArrowType.Map;
      default -> actual.equals(arrowType(type, UTC));
    };
  }

  /** Whether a vector of {@code field} can stand in for one of {@code type}, field for field. */
  public static boolean matches(Field field, ValueType declared) {
    ValueType type = declared.layout();
    if (!stores(field, type)) {
      return false;
    }
    List<Field> children =
        (type.kind() == Kind.MAP ? field.getChildren().get(0) : field).getChildren();
    return children.size() == type.members().size()
        && IntStream.range(0, children.size())
            .allMatch(
                i ->
                    matches(children.get(i), type.member(i))
                        && (type.kind() != Kind.STRUCT
                            || children.get(i).getName().equals(type.members().get(i).name())));
  }

  /** Whether each timestamp in {@code field} that has a time zone has this one. */
  public static boolean isIn(Field field, ZoneId zone) {
    return field.getType() instanceof ArrowType.Timestamp timestamp
        ? timestamp.getTimezone() == null || timestamp.getTimezone().equals(zone.getId())
        : field.getChildren().stream().allMatch(child -> isIn(child, zone));
  }

  /** False for the few kinds of vector, none of them SQL's, that have no bitmap of NULLs. */
  public static boolean hasValidity(FieldVector vector) {
    return switch (vector.getMinorType()) {
      case NULL, UNION, DENSEUNION, RUNENDENCODED -> false;
      default -> true;
    };
  }

  /** Whether a struct has the tag by which Spark knows a {@code VARIANT}. */
  static boolean isVariant(Field field) {
    return matches(field, ValueType.VARIANT)
        && "true".equals(field.getChildren().get(1).getMetadata().get(VARIANT_TAG));
  }

  public static String expected(ValueType type) {
    return type.kind() == Kind.DECIMAL ? "128-bit " + type : arrowType(type, UTC).toString();
  }
}
