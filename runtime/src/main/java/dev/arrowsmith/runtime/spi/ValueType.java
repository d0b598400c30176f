package dev.arrowsmith.runtime.spi;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.internal.type.LiteralSyntax;
import dev.arrowsmith.runtime.internal.type.Storage;
import dev.arrowsmith.runtime.internal.type.TimeCodec;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type of a parameter or result, free of Spark and Arrow, so that the processor uses it
 * too.
 *
 * @param precision for a decimal; 0 stands for any precision
 * @param isWhole for a decimal that is an integer in Java, so that a fraction needs a cast
 * @param members an array's element, a map's key and value, or a struct's fields
 * @param variable for the kind {@code ANY}
 */
public record ValueType(
    Kind kind,
    int precision,
    int scale,
    boolean isWhole,
    List<Member> members,
    @Nullable Variable variable)
    implements Serializable {
  public static final ValueType BOOLEAN = of(Kind.BOOLEAN);
  public static final ValueType TINYINT = of(Kind.TINYINT);
  public static final ValueType SMALLINT = of(Kind.SMALLINT);
  public static final ValueType INT = of(Kind.INT);
  public static final ValueType BIGINT = of(Kind.BIGINT);
  public static final ValueType FLOAT = of(Kind.FLOAT);
  public static final ValueType DOUBLE = of(Kind.DOUBLE);
  public static final ValueType STRING = of(Kind.STRING);
  public static final ValueType BINARY = of(Kind.BINARY);
  public static final ValueType LARGE_STRING = of(Kind.LARGE_STRING);
  public static final ValueType LARGE_BINARY = of(Kind.LARGE_BINARY);
  public static final ValueType DECIMAL = of(Kind.DECIMAL);
  public static final ValueType DATE = of(Kind.DATE);
  public static final ValueType TIME = of(Kind.TIME);
  public static final ValueType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final ValueType TIMESTAMP_NTZ = of(Kind.TIMESTAMP_NTZ);
  public static final ValueType DAY_TIME_INTERVAL = of(Kind.DAY_TIME_INTERVAL);
  public static final ValueType YEAR_MONTH_INTERVAL = of(Kind.YEAR_MONTH_INTERVAL);
  public static final ValueType VARIANT = of(Kind.VARIANT);

  private static final ValueType VARIANT_PARTS =
      struct(field("value", BINARY), field("metadata", BINARY));

  /**
   * The table of SQL types, with all that can be said of each without Spark or Arrow. A row has the
   * type's names in SQL, its storage, its class of Arrow vector, its Python type, its literals, and
   * for a time its conversions.
   */
  @SuppressWarnings("ImmutableEnumChecker") // Its lists and functions never change.
  public enum Kind {
    BOOLEAN(
        "BOOLEAN", Storage.BOOLEAN, "BitVector", "bool", LiteralSyntax.of("true", "true|false")),
    TINYINT("TINYINT, BYTE", Storage.BYTE, "TinyIntVector", "int", LiteralSyntax.whole(8)),
    SMALLINT("SMALLINT, SHORT", Storage.SHORT, "SmallIntVector", "int", LiteralSyntax.whole(16)),
    INT("INT, INTEGER", Storage.INT, "IntVector", "int", LiteralSyntax.whole(32)),
    BIGINT("BIGINT, LONG", Storage.LONG, "BigIntVector", "int", LiteralSyntax.whole(64)),
    FLOAT("FLOAT, REAL", Storage.FLOAT, "Float4Vector", "float", LiteralSyntax.FLOATING),
    DOUBLE("DOUBLE", Storage.DOUBLE, "Float8Vector", "float", LiteralSyntax.FLOATING),
    STRING("STRING", Storage.TEXT, "VarCharVector", "str", LiteralSyntax.TEXT),
    BINARY("BINARY", Storage.BINARY, "VarBinaryVector", "bytes", LiteralSyntax.BYTES),
    LARGE_STRING("STRING", Storage.TEXT, "LargeVarCharVector", "str", LiteralSyntax.TEXT),
    LARGE_BINARY("BINARY", Storage.BINARY, "LargeVarBinaryVector", "bytes", LiteralSyntax.BYTES),
    DECIMAL("DECIMAL", Storage.DECIMAL, "DecimalVector", "decimal.Decimal", LiteralSyntax.EXACT),
    DATE(
        "DATE",
        Storage.INT,
        "DateDayVector",
        "datetime.date",
        LiteralSyntax.of("DATE '2000-01-31'", "(?:date\\s*)?'[-+]?\\d{4,}-\\d\\d?-\\d\\d?'"),
        new TimeCodec<>(
            "Date", LocalDate.class, n -> Values.date((int) n), ResultLimits::fit, Values::stored)),
    TIME(
        "TIME",
        Storage.LONG,
        "TimeNanoVector",
        "datetime.time",
        LiteralSyntax.of("TIME '12:00:00'", "(?:time\\s*)?'\\d\\d?:\\d[^']*'"),
        new TimeCodec<>("Time", LocalTime.class, Values::time, ResultLimits::fit, Values::stored)),
    TIMESTAMP(
        "TIMESTAMP, TIMESTAMP_LTZ",
        Storage.LONG,
        "TimeStampMicroTZVector",
        "datetime.datetime",
        LiteralSyntax.MOMENT,
        new TimeCodec<>(
            "Instant", Instant.class, Values::instant, ResultLimits::fit, Values::stored)),
    TIMESTAMP_NTZ(
        "TIMESTAMP_NTZ",
        Storage.LONG,
        "TimeStampMicroVector",
        "datetime.datetime",
        LiteralSyntax.MOMENT,
        new TimeCodec<>(
            "DateTime", LocalDateTime.class, Values::dateTime, ResultLimits::fit, Values::stored)),
    DAY_TIME_INTERVAL(
        "INTERVAL DAY TO SECOND",
        Storage.LONG,
        "DurationVector",
        "datetime.timedelta",
        LiteralSyntax.interval("INTERVAL 5 MINUTES", "week|day|hour|minute|(?:milli|micro)?second"),
        new TimeCodec<>(
            "Duration", Duration.class, Values::duration, ResultLimits::fit, Values::stored)),
    YEAR_MONTH_INTERVAL(
        "INTERVAL YEAR TO MONTH",
        Storage.INT,
        "IntervalYearVector",
        "pyspark.sql.Column", // Python has no value for a number of months.
        LiteralSyntax.interval("INTERVAL 1 YEAR", "year|month"),
        new TimeCodec<>(
            "Period",
            Period.class,
            n -> Values.period((int) n),
            ResultLimits::fit,
            Values::stored)),
    ARRAY(
        "ARRAY",
        Storage.ARRAY,
        "complex.ListVector",
        "collections.abc.Sequence",
        LiteralSyntax.ONLY_NULL),
    MAP(
        "MAP",
        Storage.MAP,
        "complex.MapVector",
        "collections.abc.Mapping",
        LiteralSyntax.ONLY_NULL),
    STRUCT(
        "STRUCT",
        Storage.STRUCT,
        "complex.StructVector",
        "pyspark.sql.Row",
        LiteralSyntax.ONLY_NULL),
    VARIANT(
        "VARIANT",
        Storage.VARIANT,
        "complex.StructVector",
        "pyspark.sql.Column", // PySpark makes no literal of its VariantVal.
        LiteralSyntax.ONLY_NULL),
    /** A type variable. */
    ANY("ANY", Storage.ANY, "FieldVector", "typing.Any", LiteralSyntax.OF_ANY_TYPE);

    /** The name that SQL shows, then any others that DDL may use. */
    public final List<String> sqlNames;

    public final Storage storage;
    public final String vectorClass;
    public final String pythonType;
    public final LiteralSyntax literal;
    public final @Nullable TimeCodec<?> time;
    public final int offsetBytes;

    Kind(String names, Storage storage, String vector, String python, LiteralSyntax literal) {
      this(names, storage, vector, python, literal, null);
    }

    Kind(
        String names,
        Storage storage,
        String vector,
        String python,
        LiteralSyntax literal,
        @Nullable TimeCodec<?> time) {
      this.sqlNames = List.of(names.split(", "));
      this.storage = storage;
      this.vectorClass = "org.apache.arrow.vector." + vector;
      this.pythonType = python;
      this.literal = literal;
      this.time = time;
      boolean hasOffsets =
          storage.bits == 0 && storage != Storage.STRUCT && storage != Storage.VARIANT;
      this.offsetBytes = !hasOffsets ? 0 : vector.startsWith("Large") ? Long.BYTES : Integer.BYTES;
    }

    /** The kinds that have no members, as SQL sees them. */
    public static Stream<Kind> leaves() {
      return Stream.of(values())
          .filter(kind -> kind != ANY && !kind.storage.isNested() && kind == kind.inSql());
    }

    /** The kind that SQL sees, to which the width of Arrow's offsets means nothing. */
    public Kind inSql() {
      return this == LARGE_STRING ? STRING : this == LARGE_BINARY ? BINARY : this;
    }

    /** The class of a value in a function's code. */
    public Class<?> javaClass() {
      return time == null ? storage.javaClass : time.javaClass();
    }

    /** Whether the kind alone is a whole type. */
    public boolean isComplete() {
      return this != DECIMAL && this != ANY && !storage.isNested();
    }

    /** Whether every value takes the same room. */
    public boolean isFixedWidth() {
      return storage.bits > 0;
    }

    public boolean holdsBytes() {
      return storage == Storage.TEXT || storage == Storage.BINARY;
    }

    public long valueBytes(long rows) {
      return (rows * storage.bits + 7) >>> 3;
    }
  }

  /** A part of a nested type. Incoming fields match its SQL name, or else its Java name. */
  public record Member(String name, String javaName, ValueType type) implements Serializable {}

  /**
   * A type that each call decides.
   *
   * @param isOrdered whether only a type that SQL can sort will do
   * @param actual its type in one call, and null in the function's own signature
   */
  public record Variable(String name, boolean isOrdered, AnyValue.@Nullable Type actual)
      implements Serializable {
    @Override
    public String toString() {
      return actual == null ? name : actual.toString();
    }
  }

  public ValueType(Kind kind, int precision, int scale, List<Member> members) {
    this(kind, precision, scale, false, members, null);
  }

  public static ValueType any(String name, boolean isOrdered) {
    return new ValueType(Kind.ANY, 0, 0, false, List.of(), new Variable(name, isOrdered, null));
  }

  /** The type of a kind that has no parameters. */
  public static ValueType of(Kind kind) {
    return new ValueType(kind, 0, 0, List.of());
  }

  public static ValueType decimal(int precision, int scale) {
    return new ValueType(Kind.DECIMAL, precision, scale, List.of());
  }

  public static ValueType whole(int precision) {
    return new ValueType(Kind.DECIMAL, precision, 0, true, List.of(), null);
  }

  public static ValueType array(ValueType element) {
    return new ValueType(Kind.ARRAY, 0, 0, List.of(field("element", element)));
  }

  public static ValueType map(ValueType key, ValueType value) {
    return new ValueType(Kind.MAP, 0, 0, List.of(field("key", key), field("value", value)));
  }

  public static ValueType struct(Member... fields) {
    return struct(List.of(fields));
  }

  public static ValueType struct(List<Member> fields) {
    return new ValueType(Kind.STRUCT, 0, 0, List.copyOf(fields));
  }

  public static Member field(String name, ValueType type) {
    return new Member(name, name, type);
  }

  public static Member field(String name, String javaName, ValueType type) {
    return new Member(name, javaName, type);
  }

  /** The type of the member at {@code index}. */
  public ValueType member(int index) {
    return members.get(index).type();
  }

  /** The type whose buffers and children a vector of this one has. */
  public ValueType layout() {
    return kind == Kind.VARIANT ? VARIANT_PARTS : this;
  }

  /** Whether SQL allows it as the key of a map. */
  public boolean canBeKey() {
    return !contains(Kind.MAP) && !contains(Kind.VARIANT);
  }

  /** Whether this type, or any part of it, is of the given kind. */
  public boolean contains(Kind wanted) {
    return kind == wanted || members.stream().anyMatch(member -> member.type().contains(wanted));
  }

  /** The variables in this type, with repeats. */
  public Stream<Variable> variables() {
    return variable != null
        ? Stream.of(variable)
        : members.stream().flatMap(member -> member.type().variables());
  }

  /** This type in a call whose variables have these types, by name. */
  public ValueType bind(Map<String, AnyValue.Type> types) {
    return replace(
        free -> {
          Variable bound = new Variable(free.name(), free.isOrdered(), types.get(free.name()));
          return new ValueType(Kind.ANY, 0, 0, false, List.of(), bound);
        });
  }

  /** This type with another in the place of each variable. */
  public ValueType replace(Function<Variable, ValueType> replacement) {
    if (variable != null) {
      return replacement.apply(variable);
    }
    List<Member> replaced =
        members.stream()
            .map(m -> new Member(m.name(), m.javaName(), m.type().replace(replacement)))
            .toList();
    return new ValueType(kind, precision, scale, isWhole, replaced, null);
  }

  /** The type as SQL writes it. */
  @Override
  public String toString() {
    return switch (kind) {
      case ANY -> String.valueOf(variable);
      case ARRAY -> "ARRAY<" + member(0) + ">";
      case MAP -> "MAP<" + member(0) + ", " + member(1) + ">";
      case STRUCT ->
          members.stream()
              .map(field -> quoted(field.name()) + ": " + field.type())
              .collect(joining(", ", "STRUCT<", ">"));
      default -> kind.sqlNames.get(0) + (precision == 0 ? "" : "(" + precision + "," + scale + ")");
    };
  }

  static String quoted(String name) {
    return name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
  }
}
