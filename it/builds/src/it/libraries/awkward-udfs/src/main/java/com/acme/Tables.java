package com.acme;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Default;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Table functions that show what they were given. */
public class Tables {
  record Item(long v) {}

  record Listed(String items) {}

  record Sides(long key, int left, int right) {}

  @ArrowUdtf
  static void listed(
      @InputTable List<Item> rows, @Default("','") String partitionBy, Consumer<Listed> out) {
    out.accept(
        new Listed(
            rows.stream().map(item -> "" + item.v()).collect(Collectors.joining(partitionBy))));
  }

  @ArrowUdtf
  static void sides(
      @Key long key,
      @InputTable List<Item> left,
      @InputTable List<Item> right,
      Consumer<Sides> out) {
    out.accept(new Sides(key, left.size(), right.size()));
  }

  /** Spark has a scalar function of this name. */
  @ArrowUdtf
  static void filter(@InputTable Item item, Consumer<Item> out) {
    above(item, 0, out);
  }

  @ArrowUdtf
  static void above(@InputTable Item item, long threshold, Consumer<Item> out) {
    if (item.v() > threshold) {
      out.accept(item);
    }
  }
}
