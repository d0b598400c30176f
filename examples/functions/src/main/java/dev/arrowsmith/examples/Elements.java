package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions on arrays of any type. */
public final class Elements {
  private Elements() {}

  /** An element and its position, counted from 0. */
  public record Numbered<T>(int position, @Nullable T item) {}

  /** The element at an index, counted from 0, or the fallback if it is NULL or missing. */
  @ArrowUdf
  public static <T> @Nullable T elementOr(List<T> items, int index, @Nullable T fallback) {
    T item = index >= 0 && index < items.size() ? items.get(index) : null;
    return item == null ? fallback : item;
  }

  /** The first of each group of equal elements. */
  @ArrowUdf
  public static <T> List<T> distinctOf(List<T> items) {
    return new ArrayList<>(new LinkedHashSet<>(items));
  }

  /** A row for each element. */
  @ArrowUdtf
  public static <T> Stream<Numbered<T>> numbered(List<T> items) {
    return IntStream.range(0, items.size()).mapToObj(i -> new Numbered<>(i, items.get(i)));
  }
}
