package dev.arrowsmith.processor.validation;

import dev.arrowsmith.processor.model.ColumnType;
import dev.arrowsmith.processor.model.SqlKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Parses the part of Spark's DDL that the type table covers. */
final class DdlParser {
  private static final Pattern TOKEN = Pattern.compile("`(?:[^`]|``)*+`|[\\p{L}\\p{N}_]+|\\S");
  private static final int MOST_DIGITS = 38;
  private static final Map<String, SqlKind> SIMPLE =
      Map.ofEntries(
          Map.entry("boolean", SqlKind.BOOLEAN),
          Map.entry("tinyint", SqlKind.TINYINT),
          Map.entry("byte", SqlKind.TINYINT),
          Map.entry("smallint", SqlKind.SMALLINT),
          Map.entry("short", SqlKind.SMALLINT),
          Map.entry("int", SqlKind.INT),
          Map.entry("integer", SqlKind.INT),
          Map.entry("bigint", SqlKind.BIGINT),
          Map.entry("long", SqlKind.BIGINT),
          Map.entry("float", SqlKind.FLOAT),
          Map.entry("real", SqlKind.FLOAT),
          Map.entry("double", SqlKind.DOUBLE),
          Map.entry("string", SqlKind.STRING),
          Map.entry("binary", SqlKind.BINARY),
          Map.entry("date", SqlKind.DATE),
          Map.entry("timestamp", SqlKind.TIMESTAMP),
          Map.entry("timestamp_ltz", SqlKind.TIMESTAMP),
          Map.entry("timestamp_ntz", SqlKind.TIMESTAMP_NTZ));

  private final Deque<String> tokens = new ArrayDeque<>();
  private int depth;

  private DdlParser(String ddl) {
    TOKEN.matcher(ddl).results().forEach(token -> tokens.add(token.group()));
  }

  /**
   * Parses a type, or a list of columns such as {@code x int, y int} as a struct.
   *
   * @throws IllegalArgumentException with what is wrong
   */
  static ColumnType parse(String ddl) {
    DdlParser parser = new DdlParser(ddl);
    ColumnType type = parser.startsWithColumn() ? parser.fields() : parser.type();
    if (!parser.tokens.isEmpty()) {
      throw new IllegalArgumentException(
          "remove \"" + parser.tokens.peek() + "\" and what follows it");
    }
    return type;
  }

  private boolean startsWithColumn() {
    List<String> start = tokens.stream().limit(2).map(t -> t.toLowerCase(Locale.ROOT)).toList();
    return start.size() == 2
        && !List.of("<", "(").contains(start.get(1))
        && !(start.get(0).equals("interval")
            && List.of("day", "year", "month", "hour", "minute", "second").contains(start.get(1)));
  }

  private ColumnType type() {
    if (++depth > TypeMapper.DEEPEST) {
      throw new IllegalArgumentException("it is nested over " + TypeMapper.DEEPEST + " deep");
    }
    String word = next("a type").toLowerCase(Locale.ROOT);
    ColumnType type =
        switch (word) {
          case "decimal", "dec", "numeric" -> decimal();
          case "interval" -> interval();
          case "array", "map", "struct" -> nested(word);
          default -> {
            SqlKind kind = SIMPLE.get(word);
            if (kind == null) {
              throw new IllegalArgumentException(
                  "\""
                      + word
                      + "\" is none of "
                      + new TreeSet<>(SIMPLE.keySet())
                      + ", decimal, interval, array, map or struct");
            }
            yield ColumnType.of(kind);
          }
        };
    depth--;
    return type;
  }

  private ColumnType decimal() {
    if (!accept("(")) {
      return ColumnType.decimal(10, 0);
    }
    int precision = number();
    int scale = accept(",") ? number() : 0;
    expect(")");
    if (precision < 1 || precision > MOST_DIGITS || scale > precision) {
      throw new IllegalArgumentException(
          "the precision must be 1 to " + MOST_DIGITS + ", and the scale at most the precision");
    }
    return ColumnType.decimal(precision, scale);
  }

  private ColumnType interval() {
    boolean months = accept("year");
    if (!((months || accept("day")) && accept("to") && accept(months ? "month" : "second"))) {
      throw new IllegalArgumentException("write interval day to second, or interval year to month");
    }
    return ColumnType.of(months ? SqlKind.YEAR_MONTH_INTERVAL : SqlKind.DAY_TIME_INTERVAL);
  }

  private ColumnType nested(String word) {
    expect("<");
    ColumnType type;
    if (word.equals("map")) {
      ColumnType key = type();
      if (key.contains(SqlKind.MAP)) {
        throw new IllegalArgumentException("a map key cannot contain a map");
      }
      expect(",");
      type = ColumnType.map(key, type());
    } else {
      type = word.equals("array") ? ColumnType.array(type()) : fields();
    }
    expect(">");
    return type;
  }

  private ColumnType fields() {
    List<ColumnType.Member> fields = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    do {
      String token = next("a field name");
      if (!token.matches("(?s)`.+`|[\\p{L}\\p{N}_]+")) {
        throw new IllegalArgumentException("expected a field name at \"" + token + "\"");
      }
      String name =
          token.startsWith("`") ? token.substring(1, token.length() - 1).replace("``", "`") : token;
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException("the field " + name + " appears twice");
      }
      accept(":");
      fields.add(new ColumnType.Member(name, name, type()));
    } while (accept(","));
    return ColumnType.struct(fields);
  }

  private int number() {
    String token = next("a number");
    if (!token.matches("[0-9]{1,9}")) {
      throw new IllegalArgumentException("expected a number at \"" + token + "\"");
    }
    return Integer.parseInt(token);
  }

  private String next(String expected) {
    if (tokens.isEmpty()) {
      throw new IllegalArgumentException("expected " + expected + " at the end");
    }
    return tokens.remove();
  }

  private boolean accept(String token) {
    boolean found = token.equalsIgnoreCase(tokens.peek());
    if (found) {
      tokens.remove();
    }
    return found;
  }

  private void expect(String token) {
    String found = next("\"" + token + "\"");
    if (!found.equals(token)) {
      throw new IllegalArgumentException("expected \"" + token + "\" at \"" + found + "\"");
    }
  }
}
