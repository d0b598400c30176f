package dev.arrowsmith.tools.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * An input on which two ways of running a function disagree.
 *
 * @param evidence the input and both answers, for the user
 * @param <T> one removable part of the input
 */
record Difference<T>(List<T> input, String evidence) {

  /**
   * Removes parts of the input for as long as a difference remains.
   *
   * @param firstAmong tries several inputs at once, since each Spark job has a fixed cost
   */
  Difference<T> shrink(Function<List<List<T>>, Optional<Difference<T>>> firstAmong) {
    Difference<T> smallest = this;
    int chunk = input.size() / 2;
    while (chunk > 0) {
      List<T> current = smallest.input();
      List<List<T>> candidates = new ArrayList<>();
      // The simplest rows come first, so the last are the first to go.
      for (int end = current.size(); end > 0; end -= chunk) {
        List<T> candidate = new ArrayList<>(current);
        candidate.subList(Math.max(0, end - chunk), end).clear();
        candidates.add(candidate);
      }
      Optional<Difference<T>> smaller = firstAmong.apply(candidates);
      smallest = smaller.orElse(smallest);
      chunk = smaller.isPresent() ? Math.min(chunk, smallest.input().size() / 2) : chunk / 2;
    }
    return smallest;
  }
}
