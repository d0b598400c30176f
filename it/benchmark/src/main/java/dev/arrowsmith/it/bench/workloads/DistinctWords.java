package dev.arrowsmith.it.bench.workloads;

import dev.arrowsmith.ArrowUdaf;
import java.util.HashSet;
import java.util.Set;

/** The exact number of different strings: state that is not primitive. */
@ArrowUdaf
public final class DistinctWords {
  private final Set<String> seen = new HashSet<>();

  void add(String word) {
    seen.add(word);
  }

  void merge(DistinctWords other) {
    seen.addAll(other.seen);
  }

  long result() {
    return seen.size();
  }
}
