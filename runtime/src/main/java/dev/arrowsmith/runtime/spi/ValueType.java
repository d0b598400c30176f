package dev.arrowsmith.runtime.spi;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;

/**
 * The SQL type of a parameter or result, free of Spark and Arrow, so that the processor uses it
 * too.
 *
 * @param precision for a decimal; 0 stands for any precision
 * @param members an array's element, a map's key and value, or a struct's fields
 */
public record ValueType(Kind kind, int precision, int scale, List<Member> members)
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
  public static final ValueType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final ValueType TIMESTAMP_NTZ = of(Kind.TIMESTAMP_NTZ);
  public static final ValueType DAY_TIME_INTERVAL = of(Kind.DAY_TIME_INTERVAL);
  public static final ValueType YEAR_MONTH_INTERVAL = of(Kind.YEAR_MONTH_INTERVAL);

  /** A type without its parameters, and how Arrow lays it out. */
  public enum Kind {
    BOOLEAN("BOOLEAN", 1, 0),
    TINYINT("TINYINT", 8, 0),
    SMALLINT("SMALLINT", 16, 0),
    INT("INT", 32, 0),
    BIGINT("BIGINT", 64, 0),
    FLOAT("FLOAT", 32, 0),
    DOUBLE("DOUBLE", 64, 0),
    STRING("STRING", 0, 4),
    BINARY("BINARY", 0, 4),
    LARGE_STRING("STRING", 0, 8),
    LARGE_BINARY("BINARY", 0, 8),
    DECIMAL("DECIMAL", 128, 0),
    DATE("DATE", 32, 0),
    TIMESTAMP("TIMESTAMP", 64, 0),
    TIMESTAMP_NTZ("TIMESTAMP_NTZ", 64, 0),
    DAY_TIME_INTERVAL("INTERVAL DAY TO SECOND", 64, 0),
    YEAR_MONTH_INTERVAL("INTERVAL YEAR TO MONTH", 32, 0),
    ARRAY("ARRAY", 0, 4),
    MAP("MAP", 0, 4),
    STRUCT("STRUCT", 0, 0);

    private final String sql;
    public final int valueBits;
    public final int offsetBytes;

    Kind(String sql, int valueBits, int offsetBytes) {
      this.sql = sql;
      this.valueBits = valueBits;
      this.offsetBytes = offsetBytes;
    }

    /** Whether every value takes the same room. */
    public boolean isFixedWidth() {
      return valueBits > 0;
    }

    public boolean holdsBytes() {
      return offsetBytes > 0 && this != ARRAY && this != MAP;
    }

    public long valueBytes(long rows) {
      return (rows * valueBits + 7) >>> 3;
    }
  }

  /** A part of a nested type. Incoming fields match its SQL name, or else its Java name. */
  public record Member(String name, String javaName, ValueType type) implements Serializable {}

  /** The type of a kind that has no parameters. */
  public static ValueType of(Kind kind) {
    return new ValueType(kind, 0, 0, List.of());
  }

  public static ValueType decimal(int precision, int scale) {
    return new ValueType(Kind.DECIMAL, precision, scale, List.of());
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

  /** Whether this type, or any part of it, is of the given kind. */
  public boolean contains(Kind wanted) {
    return kind == wanted || members.stream().anyMatch(member -> member.type().contains(wanted));
  }

  /** The type as SQL writes it. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> precision == 0 ? kind.sql : "DECIMAL(" + precision + "," + scale + ")";
      case ARRAY -> "ARRAY<" + member(0) + ">";
      case MAP -> "MAP<" + member(0) + ", " + member(1) + ">";
      case STRUCT ->
          members.stream()
              .map(field -> quoted(field.name()) + ": " + field.type())
              .collect(joining(", ", "STRUCT<", ">"));
      default -> kind.sql;
    };
  }

  static String quoted(String name) {
    return name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
  }
}
