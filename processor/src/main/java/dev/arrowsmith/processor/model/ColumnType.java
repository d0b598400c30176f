package dev.arrowsmith.processor.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/**
 * A SQL type.
 *
 * @param precision for a decimal; 0 stands for any precision
 * @param members an array's element, a map's key and value, or a struct's fields
 */
public record ColumnType(SqlKind kind, int precision, int scale, List<Member> members) {
  /** A part of a nested type. */
  public record Member(String name, String javaName, ColumnType type) {}

  public static ColumnType of(SqlKind kind) {
    return new ColumnType(kind, 0, 0, List.of());
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(SqlKind.DECIMAL, precision, scale, List.of());
  }

  public static ColumnType array(ColumnType element) {
    return new ColumnType(SqlKind.ARRAY, 0, 0, List.of(new Member("element", "element", element)));
  }

  public static ColumnType map(ColumnType key, ColumnType value) {
    return new ColumnType(
        SqlKind.MAP,
        0,
        0,
        List.of(new Member("key", "key", key), new Member("value", "value", value)));
  }

  public static ColumnType struct(List<Member> fields) {
    return new ColumnType(SqlKind.STRUCT, 0, 0, List.copyOf(fields));
  }

  public ColumnType member(int index) {
    return members.get(index).type();
  }

  /** Whether this type, or any part of it, is of the given kind. */
  public boolean contains(SqlKind wanted) {
    return kind == wanted || members.stream().anyMatch(member -> member.type().contains(wanted));
  }

  /** The type in lower-case DDL. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> precision == 0 ? "decimal" : "decimal(" + precision + "," + scale + ")";
      case DAY_TIME_INTERVAL -> "interval day to second";
      case YEAR_MONTH_INTERVAL -> "interval year to month";
      case ARRAY -> "array<" + member(0) + ">";
      case MAP -> "map<" + member(0) + "," + member(1) + ">";
      case STRUCT ->
          members.stream()
              .map(field -> field.name() + ":" + field.type())
              .collect(joining(",", "struct<", ">"));
      default -> kind.inSql().name().toLowerCase(Locale.ROOT);
    };
  }
}
