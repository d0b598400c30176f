package dev.arrowsmith.runtime.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the collections into which the fields of one stored state are read. The one that the
 * constructor gave a field is best, since it alone has the user's class and settings. It is
 * refilled only if that changes nothing else: no other group, no other field, and nothing behind a
 * view.
 */
public final class Containers {
  private final Supplier<Sample> sample;
  private final BitSet aliases;
  private final List<Choice> choices = new ArrayList<>();

  private record Choice(Object initial, Object filled, boolean isApart) {}

  /** What another new instance of the class holds. A collection that both have is shared. */
  public record Sample(String packageName, Set<Object> collections, boolean hasAliases) {
    public static Sample of(Object state) {
      Set<Object> held = Collections.newSetFromMap(new IdentityHashMap<>());
      boolean hasAliases = false;
      for (Class<?> type = state.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
            Object value = valueOf(field, state);
            if (value instanceof Collection || value instanceof Map) {
              hasAliases |= !held.add(value);
            }
          }
        }
      }
      return new Sample(state.getClass().getPackageName(), held, hasAliases);
    }

    private static @Nullable Object valueOf(Field field, Object state) {
      try {
        return field.get(state);
      } catch (IllegalAccessException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  /**
   * {@code aliases} is empty, or what {@link #equalAliases} found in a reading of the same bytes.
   */
  public Containers(Supplier<Sample> sample, BitSet aliases) {
    this.sample = sample;
    this.aliases = aliases;
  }

  /**
   * An empty collection for a field that starts as {@code initial}, or else a {@code plain} one. It
   * {@code isApart} if it was stored as another object than all before it.
   */
  public <C> C empty(C initial, boolean isApart, Supplier<C> plain) {
    C filled;
    if (!holdsItsElements(initial.getClass())) {
      filled = plain.get();
    } else {
      boolean isFree =
          !sample.get().collections().contains(initial)
              && (!isTaken(initial) || aliases.get(choices.size()));
      C own = isFree ? initial : copyOf(initial);
      filled = own != null && clear(own) ? own : plain.get();
    }
    choices.add(new Choice(initial, filled, isApart));
    return filled;
  }

  /**
   * The later fields that the constructor points at an earlier one's collection, and that were
   * stored with the same contents and not marked as apart. These are one still.
   */
  public BitSet equalAliases() {
    BitSet equal = new BitSet(0);
    for (int i = 1; i < choices.size(); i++) {
      Choice choice = choices.get(i);
      if (!choice.isApart()
          && choice.filled() != choice.initial()
          && isTaken(choice.initial())
          && haveEqualContents(choice.initial(), choice.filled())) {
        equal.set(i);
      }
    }
    return equal;
  }

  private boolean isTaken(Object initial) {
    for (Choice choice : choices) {
      if (choice.filled() == initial) {
        return true;
      }
    }
    return false;
  }

  private static boolean haveEqualContents(Object first, Object second) {
    return (first instanceof Collection<?> one
            && !(first instanceof Set)
            && second instanceof Collection<?> other)
        ? Arrays.deepEquals(one.toArray(), other.toArray())
        : first.equals(second);
  }

  /** Views have no type to test for, but the JDK and libraries nest them in other classes. */
  private boolean holdsItsElements(Class<?> container) {
    for (Class<?> type = container; type != Object.class; type = type.getSuperclass()) {
      if (!Modifier.isAbstract(type.getModifiers())
          && (type.getName().indexOf('$') < 0
              || type.getPackageName().equals(sample.get().packageName()))) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // A clone has the class of its original.
  private static <C> @Nullable C copyOf(C initial) {
    try {
      Class<?> type = initial.getClass();
      while (!Modifier.isPublic(type.getModifiers())) {
        type = type.getSuperclass();
      }
      return (C) type.getMethod("clone").invoke(initial);
    } catch (ReflectiveOperationException notCloneable) {
      return null;
    }
  }

  private static boolean clear(Object container) {
    try {
      if (container instanceof Map<?, ?> map) {
        map.clear();
      } else {
        ((Collection<?>) container).clear();
      }
      return true;
    } catch (UnsupportedOperationException immutable) {
      return false;
    }
  }
}
