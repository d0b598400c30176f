package com.acme;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.Const;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** An aggregate with object state and a constant. */
@ArrowUdaf
public final class Matches {
  Set<String> seen = new TreeSet<>();

  void add(String text, @Const Pattern pattern) {
    pattern.matcher(text).results().forEach(match -> seen.add(match.group()));
  }

  void merge(Matches other) {
    seen.addAll(other.seen);
  }

  List<String> result() {
    return List.copyOf(seen);
  }
}
