package dev.arrowsmith.runtime.internal.type;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads and writes the DDL of {@code @SqlType} and of {@code analyze}, with or without Spark. */
public final class Ddl {
  /** The most levels that a type may have. */
  public static final int DEEPEST = 64;

  private static final Pattern TOKEN = Pattern.compile("`(?:[^`]|``)*+`|[\\p{L}\\p{N}_]+|\\S");
  public static final int MOST_DIGITS = 38;
  private static final Map<String, Kind> SIMPLE = namesOfOneWord();

  private final Deque<String> tokens = new ArrayDeque<>();
  private int depth;

  private Ddl(String ddl) {
    TOKEN.matcher(ddl).results().forEach(token -> tokens.add(token.group()));
  }

  private static Map<String, Kind> namesOfOneWord() {
    Map<String, Kind> kinds = new TreeMap<>();
    Kind.leaves()
        .filter(kind -> kind.isComplete() && !kind.sqlNames.get(0).contains(" "))
        .forEach(kind -> kind.sqlNames.forEach(n -> kinds.put(n.toLowerCase(Locale.ROOT), kind)));
    return kinds;
  }

  /**
   * Parses a type, or a list of columns such as {@code x int, y int} as a struct.
   *
   * @throws IllegalArgumentException with what is wrong
   */
  public static ValueType parse(String ddl) {
    Ddl parser = new Ddl(ddl);
    if (parser.startsWithColumn()) {
      return columns(ddl);
    }
    ValueType type = parser.type();
    if (!parser.tokens.isEmpty()) {
      throw new IllegalArgumentException(
          "remove \"" + parser.tokens.peek() + "\" and what follows it");
    }
    return type;
  }

  /** Parses a list of columns, as {@link #parse} does. */
  public static ValueType columns(String ddl) {
    Ddl parser = new Ddl(ddl);
    ValueType columns = parser.fields();
    if (!parser.tokens.isEmpty()) {
      throw new IllegalArgumentException("the schema needs a comma at " + parser.tokens.peek());
    }
    return columns;
  }

  /** The type as people write it in {@code @SqlType}, for messages. */
  public static String text(ValueType type) {
    return switch (type.kind()) {
      case ANY -> type.toString();
      case ARRAY -> "array<" + text(type.member(0)) + ">";
      case MAP -> "map<" + text(type.member(0)) + "," + text(type.member(1)) + ">";
      case STRUCT ->
          type.members().stream()
              .map(field -> field.name() + ":" + text(field.type()))
              .collect(joining(",", "struct<", ">"));
      default -> type.toString().toLowerCase(Locale.ROOT);
    };
  }

  /**
   * Returns a struct that came from Arrow, which keeps only one of the fields that share a name.
   */
  public static ValueType withDistinctFields(ValueType struct) {
    Set<String> seen = new HashSet<>();
    for (ValueType.Member field : struct.members()) {
      if (!seen.add(field.name())) {
        throw repeatedField(field.name());
      }
    }
    return struct;
  }

  private static IllegalArgumentException repeatedField(String name) {
    return new IllegalArgumentException("the field " + name + " appears twice");
  }

  private boolean startsWithColumn() {
    List<String> start = tokens.stream().limit(2).map(t -> t.toLowerCase(Locale.ROOT)).toList();
    return start.size() == 2
        && !List.of("<", "(").contains(start.get(1))
        && !(start.get(0).equals("interval")
            && List.of("day", "year", "month", "hour", "minute", "second").contains(start.get(1)));
  }

  private ValueType type() {
    if (++depth > DEEPEST) {
      throw new IllegalArgumentException("it is nested over " + DEEPEST + " deep");
    }
    String word = next("a type").toLowerCase(Locale.ROOT);
    ValueType type =
        switch (word) {
          case "decimal", "dec", "numeric" -> decimal();
          case "interval" -> interval();
          case "array", "map", "struct" -> nested(word);
          default -> {
            Kind kind = SIMPLE.get(word);
            if (kind == null) {
              throw new IllegalArgumentException(
                  "\"%s\" is none of %s, decimal, interval, array, map or struct"
                      .formatted(word, SIMPLE.keySet()));
            }
            yield ValueType.of(kind);
          }
        };
    depth--;
    return type;
  }

  private ValueType decimal() {
    if (!accept("(")) {
      return ValueType.decimal(10, 0);
    }
    int precision = number();
    int scale = accept(",") ? number() : 0;
    expect(")");
    return decimal(precision, scale);
  }

  public static ValueType decimal(int precision, int scale) {
    if (precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision) {
      throw new IllegalArgumentException(
          "SQL has no decimal(%s,%s): the precision must be 1 to %s, and the scale 0 to the precision"
              .formatted(precision, scale, MOST_DIGITS));
    }
    return ValueType.decimal(precision, scale);
  }

  private ValueType interval() {
    boolean months = accept("year");
    if (!((months || accept("day")) && accept("to") && accept(months ? "month" : "second"))) {
      throw new IllegalArgumentException("write interval day to second, or interval year to month");
    }
    return ValueType.of(months ? Kind.YEAR_MONTH_INTERVAL : Kind.DAY_TIME_INTERVAL);
  }

  private ValueType nested(String word) {
    expect("<");
    ValueType type;
    if (word.equals("map")) {
      ValueType key = type();
      if (!key.canBeKey()) {
        throw new IllegalArgumentException("a map key cannot contain a map or a variant");
      }
      expect(",");
      type = ValueType.map(key, type());
    } else {
      type = word.equals("array") ? ValueType.array(type()) : fields();
    }
    expect(">");
    return type;
  }

  private ValueType fields() {
    List<ValueType.Member> fields = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    do {
      String token = next("a field name");
      if (!token.matches("(?s)`.+`|[\\p{L}\\p{N}_]+")) {
        throw new IllegalArgumentException("expected a field name at \"" + token + "\"");
      }
      String name =
          token.startsWith("`") ? token.substring(1, token.length() - 1).replace("``", "`") : token;
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw repeatedField(name);
      }
      accept(":");
      fields.add(ValueType.field(name, type()));
    } while (accept(","));
    return ValueType.struct(fields);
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
