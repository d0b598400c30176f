package dev.arrowsmith.tools.describe;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns users' names and texts into Python that means nothing but them. */
public final class PythonSyntax {
  public static final Set<String> KEYWORDS =
      Set.of(
          ("False None True and as assert async await break class continue def del elif else except"
                  + " finally for from global if import in is lambda nonlocal not or pass raise"
                  + " return try while with yield")
              .split(" "));

  /** Linters refuse these, since they look like digits. */
  private static final Set<String> AMBIGUOUS = Set.of("l", "I", "O");

  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private PythonSyntax() {}

  /**
   * An identifier for each of {@code names}. A name that Python allows keeps its spelling; the
   * others get underscores at the end until they are free.
   */
  static Map<String, String> identifiers(Collection<String> names, Set<String> reserved) {
    Set<String> taken = new HashSet<>(reserved);
    taken.addAll(KEYWORDS);
    taken.addAll(AMBIGUOUS);
    Map<String, String> identifiers = new HashMap<>();
    for (String name : names) {
      if (spelled(name).equals(name) && taken.add(name)) {
        identifiers.put(name, name);
      }
    }
    for (String name : names) {
      if (!identifiers.containsKey(name)) {
        String identifier = spelled(name);
        while (!taken.add(identifier)) {
          identifier += "_";
        }
        identifiers.put(name, identifier);
      }
    }
    return identifiers;
  }

  /** Python compares identifiers in NFKC form, and gives two leading underscores a meaning. */
  private static String spelled(String name) {
    String word =
        Normalizer.normalize(name, Normalizer.Form.NFKC)
            .replaceAll("[^\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}_]", "_")
            .replaceFirst("^_+", "_");
    return word.matches("[\\p{L}_].*") ? word : "_" + word;
  }

  static String string(String text) {
    return '"' + visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** A docstring, indented for a function's body. */
  static String docstring(String text) {
    String escaped = text.strip().replace("\\", "\\\\").replaceAll("\"(?=\"\")", "\\\\\"");
    return ("\"\"\"" + escaped + "\n\"\"\"")
        .lines()
        .map(line -> line.isBlank() ? "" : "    " + visible(line.stripTrailing()))
        .collect(joining("\n", "", "\n"));
  }

  private static String visible(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> "\\\\U%08x".formatted(match.group().codePointAt(0)));
  }
}
