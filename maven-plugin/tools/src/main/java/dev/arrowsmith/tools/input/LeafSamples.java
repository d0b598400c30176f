package dev.arrowsmith.tools.input;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DecimalType;

/**
 * The values that the goals try for a type without members, as SQL that casts to it.
 *
 * @param random makes a value of the positive number that stands in place of {@code #}
 * @param ordinary harmless values, simplest first. Sums and products of the numbers are exact.
 * @param extremes the values at which code tends to break
 */
public record LeafSamples(String random, List<String> ordinary, List<String> extremes) {
  private static final String LONG_TEXT = "repeat('xy', 600)";
  private static final List<String> FRACTIONS = List.of("1", "2", "5.5", "0", "-3", "0.25");

  public static LeafSamples of(Shape shape) {
    return switch (shape.sql().kind()) {
      case BOOLEAN -> new LeafSamples("# % 2 = 0", List.of("true", "false"), List.of());
      case TINYINT -> whole("# % 100 + 1", Byte.MAX_VALUE);
      case SMALLINT -> whole("# % 30000 + 1", Short.MAX_VALUE);
      case INT -> whole("#", Integer.MAX_VALUE);
      case BIGINT -> whole("#", Long.MAX_VALUE);
      case FLOAT -> floating(Float.MIN_VALUE, Float.MAX_VALUE);
      case DOUBLE -> floating(Double.MIN_VALUE, Double.MAX_VALUE);
      case DECIMAL -> decimal(shape);
      case STRING, LARGE_STRING ->
          shape.isUuid()
              ? uuids()
              : text("' '", "'\\t\\n'", "'a\\u0000b'", "'\\U0001F600'", "'İ'", "'-1'", LONG_TEXT);
      case BINARY, LARGE_BINARY -> text("X'00'", "X'FF80'", LONG_TEXT);
      case VARIANT ->
          new LeafSamples(
              "parse_json(concat('{\"id\":', #, ',\"name\":\"some text\"}'))",
              json("{\"a\":1}", "{\"a\":\"b\",\"c\":[1,{\"d\":2.5}]}", "[1,2]", "3", "\"a\""),
              json("null", "{}", "[]", "true", "1e300", "{\"\":null,\"Zoë\":[[]]}"));
      case DATE ->
          new LeafSamples(
              "date_from_unix_date(# % 20000)",
              quoted("2024-01-01", "2024-02-29", "1970-01-01", "1969-12-31"),
              quoted("0001-01-01", "1582-10-09", "9999-12-31"));
      case TIME ->
          new LeafSamples(
              "make_time(# % 24, # % 59, # % 53)",
              quoted("09:00:00", "12:30:45.123456", "17:15:00"),
              quoted("00:00:00", "23:59:59.999999"));
      case TIMESTAMP, TIMESTAMP_NTZ ->
          new LeafSamples(
              "timestamp_seconds(# * 1700)",
              quoted("2024-01-01", "2024-02-29 12:30:45.123456", "1970-01-01"),
              quoted(
                  "0001-01-01",
                  "1969-12-31 23:59:59.999999",
                  "2024-03-10 02:30:00",
                  "9999-12-31 23:59:59.999999"));
      case DAY_TIME_INTERVAL ->
          new LeafSamples(
              "INTERVAL '1' SECOND * #",
              intervals("SECOND", "1", "90000", "0", "-0.000001"),
              intervals("DAY", "106751991", "-106751991"));
      case YEAR_MONTH_INTERVAL ->
          new LeafSamples(
              "INTERVAL '1' MONTH * (# % 1200)",
              intervals("MONTH", "1", "14", "0", "-1"),
              intervals("MONTH", "2147483647", "-2147483647"));
      case ARRAY, MAP, STRUCT, ANY ->
          throw new IllegalArgumentException(shape.sql() + " is no leaf");
    };
  }

  private static LeafSamples whole(String random, long most) {
    List<String> extremes = Stream.of(-1, most, -most - 1).map(String::valueOf).toList();
    return new LeafSamples(random, List.of("1", "2", "5", "0", "-3", "40"), extremes);
  }

  private static LeafSamples floating(Number least, Number most) {
    return new LeafSamples(
        "# / 1e4",
        FRACTIONS,
        quoted("-0.0", "NaN", "Infinity", "-Infinity", least, most, "-" + most));
  }

  private static LeafSamples decimal(Shape shape) {
    DecimalType type = (DecimalType) shape.sparkType();
    String largest = "9".repeat(type.precision()) + "e-" + type.scale();
    String fraction = shape.sql().precision() == 0 ? "# / 100" : "# % 90 / 100";
    String random = shape.sql().isWhole() ? "# % 1e" + type.precision() : fraction;
    return new LeafSamples(random, FRACTIONS, quoted("1e-" + type.scale(), largest, "-" + largest));
  }

  private static LeafSamples uuids() {
    String start = "123e4567-e89b-42d3-a456-";
    return new LeafSamples(
        "concat('" + start + "', lpad(#, 12, '0'))",
        quoted(start + "426614174000", start + "000000000001", start + "FFFFFFFFFFFF"),
        quoted(new UUID(0, 0), new UUID(-1, -1)));
  }

  private static LeafSamples text(String... extremes) {
    return new LeafSamples(
        "concat('some text ', #)", quoted("a", "b c", "12", "", "Zoë, ß", "b"), List.of(extremes));
  }

  private static List<String> quoted(Object... values) {
    return Stream.of(values).map(value -> "'" + value + "'").toList();
  }

  private static List<String> json(String... texts) {
    return Stream.of(texts).map(text -> "parse_json('" + text + "')").toList();
  }

  private static List<String> intervals(String unit, String... amounts) {
    return Stream.of(amounts).map(amount -> "INTERVAL '" + amount + "' " + unit).toList();
  }
}
