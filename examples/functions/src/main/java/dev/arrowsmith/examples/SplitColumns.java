package dev.arrowsmith.examples;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.runtime.Analysis;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits a text at its first n commas, into the columns part_0, part_1, ... and remainder. */
@ArrowUdtf
public final class SplitColumns {
  /** The argument decides how many columns there are. */
  public static Analysis analyze(int n) {
    if (n < 0) {
      throw new IllegalArgumentException("n must not be negative");
    }
    return Analysis.of(
        IntStream.range(0, n).mapToObj(i -> "part_" + i + " string, ").collect(joining())
            + "remainder string");
  }

  /** Missing pieces are NULL. */
  public void eval(@Nullable String text, int n, Consumer<Object[]> out) {
    Object[] pieces = text == null ? new Object[0] : text.split(",", n + 1);
    out.accept(Arrays.copyOf(pieces, n + 1));
  }
}
