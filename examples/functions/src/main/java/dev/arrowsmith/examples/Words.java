package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A table function on a value: it turns each text into rows. */
public final class Words {
  private Words() {}

  /** A word and its length in code points. */
  public record Token(String word, int length) {}

  /** One row per run of characters that are not white space. */
  @ArrowUdtf
  public static Stream<Token> tokenize(String text) {
    List<Token> tokens = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= text.length(); end++) {
      if (end == text.length() || Character.isWhitespace(text.charAt(end))) {
        if (end > start) {
          tokens.add(new Token(text.substring(start, end), text.codePointCount(start, end)));
        }
        start = end + 1;
      }
    }
    return tokens.stream();
  }
}
