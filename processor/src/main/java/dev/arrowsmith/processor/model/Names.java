package dev.arrowsmith.processor.model;

import java.util.Locale;
import java.util.regex.Pattern;

/** Spellings of one name in SQL and in Java. */
public final class Names {
  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
  private static final Pattern UNDERSCORE_AND_LETTER = Pattern.compile("(?<=.)_(\\p{L})");

  private Names() {}

  public static String snakeCase(String javaName) {
    return WORD_BOUNDARY.matcher(javaName).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  public static String camelCase(String sqlName) {
    return UNDERSCORE_AND_LETTER.matcher(sqlName).replaceAll(match -> capitalized(match.group(1)));
  }

  public static String capitalized(String name) {
    return withFirst(name, Character.toUpperCase(name.codePointAt(0)));
  }

  public static String decapitalized(String name) {
    return withFirst(name, Character.toLowerCase(name.codePointAt(0)));
  }

  private static String withFirst(String name, int codePoint) {
    return Character.toString(codePoint) + name.substring(name.offsetByCodePoints(0, 1));
  }
}
