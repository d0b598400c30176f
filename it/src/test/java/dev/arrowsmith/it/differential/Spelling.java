package dev.arrowsmith.it.differential;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One way to write a query. In its template, {@code $name{...}} is a scalar call, and {@code
 * <<ours|theirs>>} is what our aggregates and table functions say and how built-ins say it.
 */
enum Spelling {
  OURS("fz_"),
  /** With plain UDFs, which take their arguments as one struct. */
  PLAIN("plain_"),
  /** With plain UDFs that never throw. */
  LENIENT("lenient_");

  private static final Pattern CHOICE = Pattern.compile("<<(.*?)\\|(.*?)>>");

  final String prefix;

  Spelling(String prefix) {
    this.prefix = prefix;
  }

  String of(String template) {
    boolean ours = this == OURS;
    return CHOICE
        .matcher(template)
        .replaceAll(choice -> Matcher.quoteReplacement(choice.group(ours ? 1 : 2)))
        .replace("$", prefix)
        .replace("{", ours ? "(" : "(struct(")
        .replace("}", ours ? ")" : "))");
  }
}
