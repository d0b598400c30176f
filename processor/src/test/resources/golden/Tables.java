package com.acme;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.BatchSink;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.arrow.vector.IntVector;

/** Table functions: returning a stream, with a consumer on a table, on two tables, on vectors. */
public final class Tables {
  record Word(String text, int length) {}

  @ArrowUdtf
  static Stream<Word> words(String line) {
    return Stream.of(line.split(" ")).map(text -> new Word(text, text.length()));
  }

  @ArrowUdtf
  static void longer(@InputTable Word word, int limit, Consumer<Word> out) {
    if (word.length() > limit) {
      out.accept(word);
    }
  }

  @ArrowUdtf
  static List<Word> unmatched(
      @InputTable Iterator<Word> left, @InputTable List<Word> right, @Key String language) {
    return left.hasNext() ? List.of() : right;
  }

  @ArrowUdtf
  static void nothing(IntVector counts, @SqlType("n int") BatchSink out) {}
}
