package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cleans and checks text. */
public final class Text {
  private static final Pattern EMAIL =
      Pattern.compile("[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+\\.[A-Za-z]{2,}");
  private static final Pattern WHITESPACE = Pattern.compile("\\s+");

  private Text() {}

  /** Whether the whole text looks like an email address. */
  @ArrowUdf
  public static boolean isEmail(String s) {
    return EMAIL.matcher(s).matches();
  }

  /** Whether the whole text matches a regular expression, which is compiled once per task. */
  @ArrowUdf
  public static boolean matchesPattern(String text, @Const Pattern pattern) {
    return pattern.matcher(text).matches();
  }

  /** Trims the text, and gives each run of letters one capital at its start. */
  @ArrowUdf
  public static String titleCase(String s) {
    String text = s.strip();
    StringBuilder titled = new StringBuilder(text.length());
    boolean afterLetter = false;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      titled.appendCodePoint(
          afterLetter ? Character.toLowerCase(point) : Character.toUpperCase(point));
      afterLetter = Character.isLetter(point);
      i += Character.charCount(point);
    }
    return titled.toString();
  }

  /** Puts one space between words and a capital at the start of each. */
  @ArrowUdf
  public static String normalizeName(String s) {
    StringJoiner name = new StringJoiner(" ");
    for (String word : WHITESPACE.split(s.strip(), -1)) {
      int rest = word.isEmpty() ? 0 : word.offsetByCodePoints(0, 1);
      name.add(word.substring(0, rest).toUpperCase(Locale.ROOT) + word.substring(rest));
    }
    return name.toString();
  }

  /** The comma-separated pieces, trimmed and in lower case. NULL has none. */
  @ArrowUdf
  public static List<String> splitClean(@Nullable String s) {
    List<String> pieces = new ArrayList<>();
    if (s != null) {
      for (String piece : s.split(",", -1)) {
        if (!piece.isBlank()) {
          pieces.add(piece.strip().toLowerCase(Locale.ROOT));
        }
      }
    }
    return pieces;
  }

  /** The value under a key, or 'unknown' if the map or the key is missing. */
  @ArrowUdf
  public static @Nullable String lookupValue(
      @Nullable Map<String, @Nullable String> m, @Nullable String k) {
    return m == null || k == null ? "unknown" : m.getOrDefault(k, "unknown");
  }
}
