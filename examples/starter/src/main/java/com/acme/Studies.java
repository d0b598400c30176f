package com.acme;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Table functions. */
public final class Studies {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  record Token(String word, int length) {}

  record Point(long id, double value) {}

  private Studies() {}

  /** A row for each word of a text. */
  @ArrowUdtf
  static Stream<Token> tokenize(String text) {
    return SPACES
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .map(word -> new Token(word, word.length()));
  }

  /** Each value's distance from its group's mean, in standard deviations. */
  @ArrowUdtf
  static void groupZscore(@InputTable List<Point> group, Consumer<Point> out) {
    double mean = group.stream().mapToDouble(Point::value).average().orElse(0);
    double variance =
        group.stream().mapToDouble(point -> Math.pow(point.value() - mean, 2)).average().orElse(0);
    for (Point point : group) {
      double score = variance == 0 ? 0 : (point.value() - mean) / Math.sqrt(variance);
      out.accept(new Point(point.id(), score));
    }
  }
}
