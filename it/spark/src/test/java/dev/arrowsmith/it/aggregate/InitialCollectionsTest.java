package dev.arrowsmith.it.aggregate;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.sparkproject.guava.collect.ImmutableList;
import org.sparkproject.guava.collect.ImmutableMap;
import org.sparkproject.guava.collect.ImmutableSortedSet;

/** Reading state back changes no collection but the field's own, whatever the field started as. */
class InitialCollectionsTest {
  private static final List<Long> NO_ROWS = new ArrayList<>();
  private static final SortedSet<Long> NO_KEYS = new TreeSet<>(Comparator.reverseOrder());

  /** Each group is in one task, so what {@code merge} sees is what {@code add} made, read back. */
  abstract static class Seen {
    String seen = "";

    final void merge(Seen other) {
      seen += other.seen + other;
    }

    final String result() {
      return seen;
    }
  }

  @ArrowUdaf
  static final class StartsAliased extends Seen {
    final List<Long> a = new LinkedList<>();
    List<Long> current = a;
    final SortedSet<Long> keys = new TreeSet<>(Comparator.reverseOrder());
    SortedSet<Long> active = keys;

    void add(long x) {
      if (x < 0) {
        current = new LinkedList<>();
        active = new TreeSet<>(Comparator.reverseOrder());
      }
      current.add(x);
      active.addAll(List.of(x, x + 1));
    }

    @Override
    public String toString() {
      return List.of(a, current, keys, active, a == current, current instanceof LinkedList)
          .toString();
    }
  }

  @ArrowUdaf
  static final class PartsAtOnce extends Seen {
    final List<Long> all = new ArrayList<>();
    List<Long> current = all;

    void add(long x) {
      all.add(x);
      current = new ArrayList<>(all);
    }

    @Override
    public String toString() {
      return String.valueOf(all == current);
    }
  }

  @Test
  void twoFieldsThatHavePartedStayApartThoughEqual() {
    assertThat(
            TestSpark.column(
                TestSpark.session().sql("SELECT parts_at_once(id) FROM range(0, 2, 1, 1)")))
        .containsExactly("false");
  }

  @ArrowUdaf
  static final class StartsShared extends Seen {
    List<Long> rows = NO_ROWS;
    SortedSet<Long> keys = NO_KEYS;
    List<Long> list = ImmutableList.of();
    Map<Long, Long> map = ImmutableMap.of(0L, 0L);
    Set<Long> sorted = ImmutableSortedSet.<Long>reverseOrder().add(0L).build();

    void add(long x) {
      rows = new ArrayList<>(rows);
      rows.add(x);
      keys = new TreeSet<>(keys);
      keys.add(x);
      list = ImmutableList.copyOf(rows);
      map = ImmutableMap.of(x, x);
      sorted = ImmutableSortedSet.<Long>reverseOrder().addAll(rows).build();
    }

    @Override
    public String toString() {
      return List.of(rows, keys, list, map, sorted).toString();
    }
  }

  @ArrowUdaf
  static final class StartsViewed extends Seen {
    final Map<Long, Long> counts = new HashMap<>();
    final Set<Long> keys = counts.keySet();
    final transient Map<Long, Long> view = Collections.unmodifiableMap(counts);
    final Map<Long, Long> latest = new Latest();

    void add(long x) {
      counts.merge(x, 1L, Long::sum);
      latest.put(x, x);
    }

    @Override
    public String toString() {
      return List.of(counts, keys, view, latest, latest instanceof Latest).toString();
    }
  }

  private static final class Latest extends LinkedHashMap<Long, Long> {
    private static final long serialVersionUID = 1;

    @Override
    protected boolean removeEldestEntry(Map.Entry<Long, Long> eldest) {
      return size() > 1;
    }
  }

  @Test
  void aShuffleGivesBackWhatDirectCallsMade() {
    Dataset<Row> result =
        TestSpark.session()
            .sql(
                """
        SELECT starts_aliased(x), starts_shared(x), starts_viewed(x)
        FROM (SELECT /*+ COALESCE(1) */ * FROM VALUES (1, 7L), (1, -7L), (2, 3L), (2, 4L) t(k, x))
        GROUP BY k""");
    assertThat(Results.rows(result)).containsExactlyInAnyOrder(direct(7, -7), direct(3, 4));
    assertThat(direct(7, -7).get(0)).isEqualTo("[[7], [-7], [8, 7], [-6, -7], false, true]");
    assertThat(TestSpark.plan(result)).contains("ObjectHashAggregate");
    assertThat(NO_ROWS).isEmpty();
    assertThat(NO_KEYS).isEmpty();
  }

  private static List<Object> direct(long... values) {
    StartsAliased aliased = new StartsAliased();
    StartsShared shared = new StartsShared();
    StartsViewed viewed = new StartsViewed();
    for (long x : values) {
      aliased.add(x);
      shared.add(x);
      viewed.add(x);
    }
    return row(aliased.toString(), shared.toString(), viewed.toString());
  }
}
