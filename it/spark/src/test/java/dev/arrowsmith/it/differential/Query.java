package dev.arrowsmith.it.differential;

import java.util.List;
import java.util.Set;

/** Templates for a {@link Spelling}: statements that are run in order, and end with a query. */
record Query(List<String> statements, Set<Trait> traits) {
  enum Trait {
    /** The order of its rows is fixed. */
    ORDERED,
    /** Its result is cached, and then read. */
    CACHED
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  String text(Spelling spelling) {
    return spelling.of(String.join("; ", statements));
  }
}
