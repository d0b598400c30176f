package dev.arrowsmith.purity.random;

import dev.arrowsmith.purity.bytecode.Invocation;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@link Randomness} knows of a value. A value is one of a set of things. */
final class Thing {
  /** How much is known of a thing. */
  enum Kind {
    /** Made by bytecode that was followed, so its class is exact and its fields are known. */
    BUILT,
    /** An argument, or an object that the platform made. */
    OPAQUE,
    /** No object, but a sign that the value depends on a random draw. */
    DRAW,
    /** No object, but a sign that the value depends on the clock. */
    CLOCK
  }

  /** A lambda's method, and the values that it captured. */
  record Lambda(String name, Invocation target, List<Set<Thing>> captured) {}

  /** The key under which an array or collection keeps its elements. */
  static final Object CONTENTS = new Object();

  private static final int MAX_OBJECTS = 32;

  final Kind kind;
  final Class<?> type;

  /** For a draw, the finding; otherwise the call that made the thing, if it is known. */
  String origin;

  /** The simulated call that made it, or 0 for the set-up. */
  final int madeIn;

  /** For a generator, the last simulated call that gave it a repeatable seed. */
  int seededIn;

  /** For a draw, whether the function's own code has had it in its hands. */
  boolean surfaced;

  @Nullable Lambda lambda;

  private final Map<Object, Set<Thing>> parts = new LinkedHashMap<>();

  Thing(Kind kind, Class<?> type, String origin, int madeIn) {
    this.kind = kind;
    this.type = type;
    this.origin = origin;
    this.madeIn = madeIn;
  }

  /** What a field, or {@link #CONTENTS}, may hold. The set is live. */
  Set<Thing> part(Object key) {
    return parts.computeIfAbsent(key, absent -> new LinkedHashSet<>());
  }

  boolean isObject() {
    return kind == Kind.BUILT || kind == Kind.OPAQUE;
  }

  boolean isDraw() {
    return kind == Kind.DRAW;
  }

  boolean isA(Class<?> supertype) {
    return isObject() && supertype.isAssignableFrom(type);
  }

  static Set<Thing> only(Collection<Thing> things, Predicate<Thing> test) {
    return things.stream().filter(test).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The draws and clock readings among the things, which is all that a primitive can carry. */
  static Set<Thing> signs(Collection<Thing> things) {
    return only(things, thing -> !thing.isObject());
  }

  static Set<Thing> union(List<Set<Thing>> values) {
    Set<Thing> all = new LinkedHashSet<>();
    values.forEach(value -> add(all, value));
    return all;
  }

  /** Guesses mix objects up. A value forgets those beyond a limit, or large programs take hours. */
  static void add(Set<Thing> value, Set<Thing> things) {
    for (Thing thing : things) {
      boolean mayDraw = thing.lambda != null || Generators.includes(thing.type);
      if (!thing.isObject() || value.size() < (mayDraw ? 8 * MAX_OBJECTS : MAX_OBJECTS)) {
        value.add(thing);
      }
    }
  }

  /** The things, and all that their fields and elements lead to. */
  static Set<Thing> deep(Set<Thing> things) {
    Set<Thing> found = new LinkedHashSet<>(things);
    Deque<Thing> pending = new ArrayDeque<>(things);
    while (!pending.isEmpty()) {
      for (Set<Thing> part : pending.poll().parts.values()) {
        part.stream().filter(found::add).forEach(pending::add);
      }
    }
    return found;
  }
}
