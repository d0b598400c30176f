package dev.arrowsmith.spark.internal.catalyst;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.AnyValue;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Maps the runtime's types to Spark's, and back. */
public final class SparkTypes {
  private static final String TIME_ENABLED = "spark.sql.timeType.enabled";
  private static final @Nullable DataType TIME = timeType();
  private static final String NO_TIME = "this Spark has no TIME type, which came with Spark 4.1";

  private static final Map<Class<?>, Kind> KINDS = new HashMap<>();
  private static final Map<Class<?>, DataType> BY_JAVA_CLASS = new HashMap<>();

  static {
    for (Kind kind : Kind.leaves().filter(each -> each != Kind.TIME || TIME != null).toList()) {
      DataType type = of(ValueType.of(kind));
      KINDS.put(type.getClass(), kind);
      BY_JAVA_CLASS.put(kind.javaClass(), type);
    }
    KINDS.put(ArrayType.class, Kind.ARRAY);
    KINDS.put(MapType.class, Kind.MAP);
    KINDS.put(StructType.class, Kind.STRUCT);
    BY_JAVA_CLASS.put(VariantVal.class, DataTypes.VariantType);
    BY_JAVA_CLASS.put(java.sql.Date.class, DataTypes.DateType);
    BY_JAVA_CLASS.put(java.sql.Timestamp.class, DataTypes.TimestampType);
  }

  private SparkTypes() {}

  private static @Nullable DataType timeType() {
    try {
      return DataType.fromJson("\"time(6)\"");
    } catch (IllegalArgumentException beforeSpark41) {
      return null;
    }
  }

  /** Why the session cannot have values of {@code type}, if it cannot. */
  public static Optional<String> obstacleTo(ValueType type) {
    if (!type.contains(Kind.TIME)) {
      return Optional.empty();
    } else if (TIME == null) {
      return Optional.of(NO_TIME);
    }
    return Boolean.parseBoolean(SQLConf.get().getConfString(TIME_ENABLED).strip())
        ? Optional.empty()
        : Optional.of("the TIME type is switched off. Set " + TIME_ENABLED + " to true");
  }

  /** The type without members whose values Spark gives a plain UDF in this class, if any. */
  public static @Nullable DataType ofClass(Class<?> javaClass) {
    return BY_JAVA_CLASS.get(javaClass);
  }

  /** The kind of a Spark type. There is none for a type that {@link #of} never gives. */
  public static Optional<Kind> kindOf(DataType type) {
    // Collated and bounded strings have classes of their own.
    return Optional.ofNullable(
        type instanceof StringType ? Kind.STRING : KINDS.get(type.getClass()));
  }

  /**
   * The Spark type, nullable throughout but for the insides of a variable's own. A decimal of any
   * precision becomes Spark's default, and a variable outside a call is VOID.
   */
  public static DataType of(ValueType type) {
    return switch (type.kind()) {
      case ANY -> {
        AnyValue.Type actual = requireNonNull(type.variable()).actual();
        yield actual == null ? DataTypes.NullType : (DataType) actual.engineType();
      }
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case STRING, LARGE_STRING -> DataTypes.StringType;
      case BINARY, LARGE_BINARY -> DataTypes.BinaryType;
      case DECIMAL ->
          type.precision() == 0
              ? DecimalType.SYSTEM_DEFAULT()
              : new DecimalType(type.precision(), type.scale());
      case DATE -> DataTypes.DateType;
      case TIME -> Optional.ofNullable(TIME).orElseThrow(() -> Errors.analysis(NO_TIME));
      case TIMESTAMP -> DataTypes.TimestampType;
      case TIMESTAMP_NTZ -> DataTypes.TimestampNTZType;
      case DAY_TIME_INTERVAL -> DataTypes.createDayTimeIntervalType();
      case YEAR_MONTH_INTERVAL -> DataTypes.createYearMonthIntervalType();
      case VARIANT -> DataTypes.VariantType;
      case ARRAY, MAP, STRUCT ->
          nested(type, type.members().stream().map(m -> of(m.type())).toList());
    };
  }

  /** A Spark type with the shape and field names of {@code type}, and the given member types. */
  public static DataType nested(ValueType type, List<DataType> members) {
    if (type.kind() == Kind.ARRAY) {
      return new ArrayType(members.get(0), true);
    }
    if (type.kind() == Kind.MAP) {
      return new MapType(members.get(0), members.get(1), true);
    }
    StructField[] fields = new StructField[members.size()];
    Arrays.setAll(
        fields,
        i -> DataTypes.createStructField(type.members().get(i).name(), members.get(i), true));
    return new StructType(fields);
  }

  /** The type of an array's elements, a map's keys (0) or values (1), or a struct's field. */
  public static DataType member(DataType type, int index) {
    if (type instanceof MapType map) {
      return index == 0 ? map.keyType() : map.valueType();
    }
    return type instanceof ArrayType array
        ? array.elementType()
        : ((StructType) type).fields()[index].dataType();
  }

  /** The types of all members, in the order of {@link #member}. A leaf has none. */
  public static List<DataType> members(DataType type) {
    int count =
        type instanceof StructType struct
            ? struct.size()
            : type instanceof MapType ? 2 : type instanceof ArrayType ? 1 : 0;
    return IntStream.range(0, count).mapToObj(i -> member(type, i)).toList();
  }

  /** Whether {@code actual} has text in place of a decimal, as varargs of several scales do. */
  public static boolean hasDecimalAsText(ValueType declared, DataType actual) {
    List<Member> members = declared.members();
    return declared.kind() == Kind.DECIMAL
        ? actual instanceof StringType
        : IntStream.range(0, members.size())
            .anyMatch(i -> hasDecimalAsText(members.get(i).type(), member(actual, i)));
  }

  /** {@code declared}, with each decimal's precision taken from the argument that it got. */
  public static ValueType concrete(ValueType declared, DataType actual) {
    if (declared.kind() == Kind.ANY) {
      return declared;
    } else if (declared.kind() == Kind.DECIMAL) {
      DecimalType decimal = (DecimalType) (actual instanceof DecimalType ? actual : of(declared));
      return ValueType.decimal(decimal.precision(), decimal.scale());
    }
    List<Member> members = new ArrayList<>();
    for (Member member : declared.members()) {
      ValueType type = concrete(member.type(), member(actual, members.size()));
      members.add(new Member(member.name(), member.name(), type));
    }
    return new ValueType(declared.kind(), 0, 0, List.copyOf(members));
  }
}
