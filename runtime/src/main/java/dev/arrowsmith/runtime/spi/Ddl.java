package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads the column lists that {@code analyze} returns, with or without Spark. */
final class Ddl {
  private static final String NAME = "`(?:[^`]|``)++`|[\\p{L}\\p{N}_]+";
  private static final Pattern TOKEN = Pattern.compile(NAME + "|\\S");
  private static final int MOST_DIGITS = 38;

  private final Deque<String> tokens = new ArrayDeque<>();

  private Ddl(String text) {
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  /** Throws an {@link IllegalArgumentException} that says what is wrong. */
  static ValueType columns(String text) {
    Ddl reader = new Ddl(text);
    ValueType columns = reader.fields();
    if (!reader.tokens.isEmpty()) {
      throw reader.expected("a comma");
    }
    return columns;
  }

  static ValueType decimal(int precision, int scale) {
    if (precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision) {
      throw new IllegalArgumentException("SQL has no decimal(" + precision + "," + scale + ")");
    }
    return ValueType.decimal(precision, scale);
  }

  private ValueType fields() {
    List<Member> fields = new ArrayList<>();
    do {
      String name = take(NAME, "a column name");
      accept(":");
      fields.add(
          ValueType.field(
              name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name,
              type()));
    } while (accept(","));
    return ValueType.struct(fields.toArray(Member[]::new));
  }

  private ValueType type() {
    String word = take(NAME, "a type");
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "boolean" -> ValueType.BOOLEAN;
      case "tinyint", "byte" -> ValueType.TINYINT;
      case "smallint", "short" -> ValueType.SMALLINT;
      case "int", "integer" -> ValueType.INT;
      case "bigint", "long" -> ValueType.BIGINT;
      case "float", "real" -> ValueType.FLOAT;
      case "double" -> ValueType.DOUBLE;
      case "string" -> ValueType.STRING;
      case "binary" -> ValueType.BINARY;
      case "date" -> ValueType.DATE;
      case "timestamp", "timestamp_ltz" -> ValueType.TIMESTAMP;
      case "timestamp_ntz" -> ValueType.TIMESTAMP_NTZ;
      case "decimal", "dec", "numeric" ->
          accept("(") ? before(")", decimal(number(), accept(",") ? number() : 0)) : decimal(10, 0);
      case "interval" ->
          accept("year")
              ? before("to month", ValueType.YEAR_MONTH_INTERVAL)
              : before("day to second", ValueType.DAY_TIME_INTERVAL);
      case "array" -> bracketed(() -> ValueType.array(type()));
      case "map" -> bracketed(() -> ValueType.map(before(",", type()), type()));
      case "struct" -> bracketed(this::fields);
      default -> throw new IllegalArgumentException("the schema has the unknown type " + word);
    };
  }

  private ValueType bracketed(Supplier<ValueType> inside) {
    take("<", "\"<\"");
    return before(">", inside.get());
  }

  /** Returns {@code type} once {@code words} have followed it. */
  private ValueType before(String words, ValueType type) {
    for (String word : words.split(" ", -1)) {
      if (!accept(word)) {
        throw expected("\"" + word + "\"");
      }
    }
    return type;
  }

  private int number() {
    return Integer.parseInt(take("[0-9]{1,9}", "a number"));
  }

  private String take(String pattern, String what) {
    if (tokens.isEmpty() || !tokens.element().matches(pattern)) {
      throw expected(what);
    }
    return tokens.remove();
  }

  private boolean accept(String token) {
    return token.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        "the schema needs " + what + (tokens.isEmpty() ? " at its end" : " at " + tokens.peek()));
  }
}
