package dev.arrowsmith.purity.random;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The fields of the objects and classes that a {@link Simulation} knows. */
final class Heap {
  /** Stands for {@code null}, and is never stored. */
  final Thing nothing = new Thing(Thing.Kind.OPAQUE, void.class, "", 0);

  /** Holds every static field. */
  final Thing statics = new Thing(Thing.Kind.BUILT, void.class, "", 0);

  private final List<Runnable> undo = new ArrayList<>();
  private int call;

  /** Starts a simulated call, or with 0 a set-up, and returns the one that was running. */
  int enter(int next) {
    int previous = call;
    call = next;
    return previous;
  }

  boolean isSetUp() {
    return call == 0;
  }

  Thing make(Thing.Kind kind, Class<?> type, String origin) {
    return new Thing(kind, type, origin, call);
  }

  Set<Thing> read(Set<Thing> holders, Object key) {
    Set<Thing> value = Thing.signs(holders);
    for (Thing holder : Thing.only(holders, Thing::isObject)) {
      Thing.add(value, holder.part(key));
      if (holder.kind == Thing.Kind.OPAQUE && holder != nothing) {
        // Its parts are unknown, so it stands for them.
        value.add(holder);
      }
    }
    return value;
  }

  /** Sets a field. It keeps what this call has stored in it, but no object of an earlier one. */
  void write(Set<Thing> holders, Field field, Set<Thing> value) {
    for (Thing holder : Thing.only(holders, thing -> thing.isObject() && thing != nothing)) {
      Set<Thing> held = holder.part(field);
      Set<Thing> replaced = Thing.only(held, thing -> thing.isObject() && thing.madeIn < call);
      held.removeAll(replaced);
      Thing.add(held, Thing.only(value, thing -> thing != nothing));
      if (!replaced.isEmpty()) {
        undo.add(() -> held.addAll(replaced));
      }
    }
  }

  void addContents(Set<Thing> containers, Set<Thing> elements) {
    for (Thing container : Thing.only(containers, thing -> thing.isObject() && thing != nothing)) {
      Thing.add(container.part(Thing.CONTENTS), elements);
    }
  }

  /** A constructor's seed is for good, since without that code there is no generator. */
  void markSeeded(Thing generator, boolean atBirth) {
    int before = generator.seededIn;
    generator.seededIn = call;
    if (!atBirth) {
      undo.add(() -> generator.seededIn = before);
    }
  }

  boolean isSeeded(Thing generator) {
    return call > 0 && generator.seededIn == call;
  }

  /** Marks the start of code that may be skipped. Run the result where that code ends. */
  Runnable startOptional() {
    int start = undo.size();
    return () -> {
      while (undo.size() > start) {
        undo.remove(undo.size() - 1).run();
      }
    };
  }
}
