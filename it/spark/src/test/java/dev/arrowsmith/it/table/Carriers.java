package dev.arrowsmith.it.table;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.Carried;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Table functions on carried rows, in every form. */
final class Carriers {
  private Carriers() {}

  record Id(long id) {}

  record Any() {}

  record Place(int place, String label) {}

  record Copy(int copy) {}

  /** Numbers the rows of a group from its end, so it keeps them all and emits them backwards. */
  @ArrowUdtf
  static Stream<Carried<Place>> fromEnd(@InputTable List<Carried<Id>> rows) {
    return IntStream.rangeClosed(1, rows.size())
        .mapToObj(place -> placed(rows.get(rows.size() - place), place));
  }

  private static Carried<Place> placed(Carried<Id> row, int place) {
    return row.with(new Place(place, "#" + row.value().id()));
  }

  @ArrowUdtf
  static void fromEndStreamed(
      @InputTable Iterator<Carried<Id>> rows, Consumer<Carried<Place>> out) {
    List<Carried<Id>> kept = new ArrayList<>();
    rows.forEachRemaining(kept::add);
    fromEnd(kept).forEach(out);
  }

  @ArrowUdtf
  static final class FromEndAnalyzed {
    private final List<Carried<Id>> kept = new ArrayList<>();

    static Analysis analyze() {
      return Analysis.of("place int, label string").partitionBy("k").orderBy("id");
    }

    void eval(@InputTable Carried<Id> row) {
      kept.add(row);
    }

    Iterator<Carried<Object[]>> terminate() {
      return fromEnd(kept)
          .map(row -> row.with(new Object[] {row.value().place(), row.value().label()}))
          .iterator();
    }
  }

  @ArrowUdtf
  static void rowCopies(@InputTable Carried<Id> row, Consumer<Carried<Copy>> out) {
    IntStream.range(0, (int) row.value().id() % 3).forEach(i -> out.accept(row.with(new Copy(i))));
  }

  @ArrowUdtf
  static void highest(@InputTable List<Carried<Id>> rows, int n, Consumer<Carried<?>> out) {
    rows.stream().sorted(Comparator.comparing(row -> -row.value().id())).limit(n).forEach(out);
  }

  @ArrowUdtf
  static List<Carried<Any>> unchanged(@InputTable Carried<Any> row) {
    return List.of(row);
  }

  @ArrowUdtf
  static List<Copy> distinctRows(@InputTable List<Carried<Any>> rows) {
    HashSet<Carried<Any>> distinct = new HashSet<>(rows);
    rows.forEach(row -> distinct.add(row.with(new Any())));
    return List.of(new Copy(distinct.size()));
  }

  record Value<T>(@Nullable T x) {}

  record Before<T, K>(@Nullable T before, K key) {}

  @ArrowUdtf
  static <T, K> void withBefore(
      @Key K key,
      @InputTable Iterator<Carried<Value<T>>> rows,
      Consumer<Carried<Before<T, K>>> out) {
    for (T before = null; rows.hasNext(); ) {
      Carried<Value<T>> row = rows.next();
      out.accept(row.with(new Before<>(before, key)));
      before = row.value().x();
    }
  }

  @ArrowUdtf
  static final class RowOfLeast<T extends Comparable<T>> {
    private Carried<Value<T>> least;

    void eval(@InputTable Carried<Value<T>> row) {
      least = least == null || row.value().x().compareTo(least.value().x()) < 0 ? row : least;
    }

    List<Carried<?>> terminate() {
      return List.of(least);
    }
  }

  static final class Counted {
    public long id;
  }

  static final class Doubled {
    public long twice;
  }

  @ArrowUdtf
  static void withTwice(@InputTable Carried<Counted> row, Consumer<Carried<Doubled>> out) {
    Doubled doubled = new Doubled();
    doubled.twice = 2 * row.value().id;
    out.accept(row.with(doubled));
  }

  /** Emits what it must not, and hides the failure. */
  @ArrowUdtf
  static final class Strays {
    private static Carried<Id> first;

    @SqlType("stray int")
    void eval(@InputTable Carried<Id> row, boolean made, Consumer<Carried<Object[]>> out) {
      first = row.value().id() == 0 ? row : first;
      try {
        out.accept((made ? Carried.of(row.value()) : first).with(new Object[] {1}));
      } catch (RuntimeException refused) {
        first = null;
      }
    }
  }
}
