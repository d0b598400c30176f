package dev.arrowsmith.it.differential;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One way to write a query. In its template, {@code $name} is a function that has a plain twin, and
 * <code>{ours|theirs}</code> is what our aggregates and table functions say and how Spark says it.
 */
enum Spelling {
  OURS("fz_"),
  PLAIN("plain_"),
  /** With plain UDFs that never throw. */
  LENIENT("lenient_");

  private static final Pattern INNERMOST_CHOICE = Pattern.compile("\\{([^{|}]*)\\|([^{|}]*)}");

  final String prefix;

  Spelling(String prefix) {
    this.prefix = prefix;
  }

  String of(String template) {
    Matcher choices = INNERMOST_CHOICE.matcher(template.replace("$", prefix));
    return choices.find()
        ? of(choices.replaceAll(this == OURS ? "$1" : "$2"))
        : template.replace("$", prefix);
  }
}
