package dev.arrowsmith.tools.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into the statements that Spark takes one at a time. */
final class SqlScript {
  private static final Pattern TOKEN =
      Pattern.compile(
          "[rR]'[^']*+'|[rR]\"[^\"]*+\"|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`"
              + "|--[^\\r\\n]*+|/\\*|\\w++|\\S",
          Pattern.DOTALL);
  private static final Pattern COMMENT_EDGE = Pattern.compile("/\\*|\\*/");

  private SqlScript() {}

  /** A {@code BEGIN} block has semicolons of its own, so it takes the rest of the script. */
  static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    Matcher token = TOKEN.matcher(script);
    int start = 0;
    boolean begun = false;
    for (int at = 0; token.find(at); ) {
      String text = token.group();
      at = text.equals("/*") ? endOfComment(script, token.start()) : token.end();
      if (text.equals(";")) {
        if (begun) {
          statements.add(script.substring(start, token.start()).strip());
        }
        start = at;
        begun = false;
      } else if (!begun && text.equalsIgnoreCase("begin")) {
        statements.add(script.substring(start).strip().replaceFirst(";$", ""));
        return statements;
      } else if (!text.equals("/*") && !text.startsWith("--")) {
        begun = true;
      }
    }
    if (begun) {
      statements.add(script.substring(start).strip());
    }
    return statements;
  }

  /** Comments nest. After one that is never closed, the rest is left to Spark to refuse. */
  private static int endOfComment(String script, int opening) {
    Matcher edge = COMMENT_EDGE.matcher(script).region(opening, script.length());
    for (int depth = 0; edge.find(); ) {
      depth += edge.group().equals("/*") ? 1 : -1;
      if (depth == 0) {
        return edge.end();
      }
    }
    return opening + 1;
  }
}
