package dev.arrowsmith.it.generic;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.Volatility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function for each place where a type variable can stand. */
final class Generics {
  static final List<Object> KEPT = new CopyOnWriteArrayList<>();

  private Generics() {}

  record Both<A, B>(A first, B second) {}

  record Item<T>(T item) {}

  record Run<K, T>(K owner, int size, T last) {}

  @ArrowUdf
  static <T> T anySame(T value) {
    return value;
  }

  @ArrowUdf
  @SafeVarargs
  static <T> @Nullable T anyFirst(@Nullable T... values) {
    for (T value : values) {
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  @ArrowUdf
  static <T> T anyOr(@Nullable T value, @Const @Default("0") T fallback) {
    return value == null ? fallback : value;
  }

  @ArrowUdf
  static <A, B> Both<B, List<A>> anySwap(Both<A, B> both) {
    return new Both<>(both.second(), Arrays.asList(both.first(), null));
  }

  @ArrowUdf
  static <K, V> Map<V, K> anyInverse(Map<K, ? extends V> map) {
    Map<V, K> inverse = new LinkedHashMap<>();
    map.forEach((key, value) -> inverse.put(value, key));
    return inverse;
  }

  @ArrowUdf
  static <T extends Comparable<? super T>> List<T> anySorted(List<T> items) {
    items.removeIf(Objects::isNull);
    items.sort(null);
    return items;
  }

  @ArrowUdf
  @SuppressWarnings({"unchecked", "rawtypes"})
  static <T extends Comparable<T>> T[] anyEnds(T[] items) {
    return (T[]) new Comparable[] {items[0], items[items.length - 1]};
  }

  @ArrowUdf
  static <T> String anyText(T value) {
    return value.toString();
  }

  /** The declaration must not be taken to mean that nothing is kept. */
  @ArrowUdf(volatility = Volatility.PURE)
  static <T> int anyKeep(List<T> items) {
    KEPT.add(items);
    return items.size();
  }

  @ArrowUdf
  @SuppressWarnings("unchecked")
  static <T> T anyKept(T like) {
    return ((List<T>) KEPT.get(0)).get(0);
  }

  @ArrowUdf
  static String anyChoice(long value) {
    return "long";
  }

  @ArrowUdf
  static String anyChoice(String value) {
    return "string";
  }

  @ArrowUdf
  static <T> String anyChoice(T value) {
    return "any";
  }

  @ArrowUdf
  static <T> String anyChoice(List<T> value) {
    return "list";
  }

  @ArrowUdaf
  static <T> List<T> anyCollect(List<@Nullable T> values) {
    return values;
  }

  @ArrowUdtf
  static <K, T> void anyRuns(
      @InputTable Iterator<Item<T>> rows, @Key K key, Consumer<Run<K, T>> out) {
    List<Item<T>> all = new ArrayList<>();
    rows.forEachRemaining(all::add);
    out.accept(new Run<>(key, all.size(), all.get(all.size() - 1).item()));
  }

  /** Emits each row's item when the next has arrived. */
  @ArrowUdtf
  static final class AnyLate<T> {
    private @Nullable Item<T> held;

    void eval(@InputTable Item<T> row, Consumer<Item<T>> out) {
      terminate(out);
      held = row;
    }

    void terminate(Consumer<Item<T>> out) {
      if (held != null) {
        out.accept(held);
      }
    }
  }

  @ArrowUdaf
  static final class AnyCount {
    long count;

    <T> void add(T value) {
      count++;
    }

    void merge(AnyCount other) {
      count += other.count;
    }

    long result() {
      return count;
    }
  }

  @ArrowUdaf
  static final class AnyDistinct<T> {
    Set<T> seen = new HashSet<>();

    void add(T value) {
      seen.add(value);
    }

    void merge(AnyDistinct<T> other) {
      seen.addAll(other.seen);
    }

    long result() {
      return seen.size();
    }
  }

  /** Finds the smallest value in each kind of state. */
  @ArrowUdaf
  static final class AnyLeast<T extends Comparable<T>> {
    TreeMap<T, Long> sorted = new TreeMap<>();
    Map<T, Item<T>> hashed = new HashMap<>();
    Queue<Item<T>> heap = new PriorityQueue<>(Comparator.comparing(Item<T>::item));

    @SuppressWarnings({"unchecked", "rawtypes"})
    private T[] least = (T[]) new Comparable[1];

    void add(T value) {
      sorted.merge(value, 1L, Long::sum);
      hashed.put(value, new Item<>(value));
      heap.add(new Item<>(value));
      least[0] = sorted.firstKey();
    }

    void merge(AnyLeast<T> other) {
      other.heap.forEach(each -> add(each.item()));
    }

    List<T> result() {
      return List.of(least[0], hashed.get(sorted.firstKey()).item(), heap.element().item());
    }
  }
}
