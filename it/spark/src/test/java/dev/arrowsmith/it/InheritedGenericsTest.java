package dev.arrowsmith.it;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** An inherited method takes the types that the subclass gives its type variables. */
class InheritedGenericsTest {
  record Item<T>(T value) {}

  abstract static class Best<T> {
    @Nullable T best;

    abstract long score(T value);

    void add(T value) {
      if (best == null || score(value) > score(best)) {
        best = value;
      }
    }

    void merge(Best<T> other) {
      if (other.best != null) {
        add(other.best);
      }
    }

    @Nullable T result() {
      return best;
    }
  }

  @ArrowUdaf
  static final class InheritedLongest extends Best<String> {
    @Override
    long score(String value) {
      return value.length();
    }
  }

  abstract static class Tally<T extends @Nullable Object> {
    long tally;

    void add(T value) {
      tally += value == null ? 10 : 1;
    }

    void merge(Tally<T> other) {
      tally += other.tally;
    }

    long result() {
      return tally;
    }
  }

  abstract static class Count<T> {
    long count;

    void add(T value) {
      count++;
    }

    void merge(Count<T> other) {
      count += other.count;
    }

    long result() {
      return count;
    }
  }

  @ArrowUdaf
  static final class InheritedTally extends Tally<@Nullable Long> {}

  @ArrowUdaf
  static final class InheritedCount extends Count<Long> {
    void add(double value) {
      count += 100;
    }
  }

  abstract static class Twice<T> {
    Stream<Item<T>> eval(T value) {
      return Stream.of(new Item<>(value), new Item<>(value));
    }
  }

  @ArrowUdtf
  static final class InheritedTwice extends Twice<Long> {}

  abstract static class Keys<K, R> {
    void eval(@Key K key, @InputTable List<R> rows, Consumer<Item<K>> out) {
      rows.forEach(row -> out.accept(new Item<>(key)));
    }
  }

  @ArrowUdtf
  static final class InheritedKeys extends Keys<Integer, Item<Long>> {}

  @Test
  void aggregates() {
    Dataset<Row> result =
        TestSpark.session()
            .sql(
                """
        SELECT inherited_longest(repeat('x', id)), inherited_tally(nullif(id, 1)),
          inherited_count(nullif(id, 1)), inherited_count(double(id)) FROM range(0, 4, 1, 2)""");
    assertThat(Results.rows(result)).containsExactly(row("xxx", 13L, 3L, 400L));
    assertThat(TestSpark.plan(result)).contains("ObjectHashAggregate");
  }

  @Test
  void tableFunctions() {
    Dataset<Row> result =
        TestSpark.session()
            .sql(
                """
        SELECT * FROM inherited_keys(
          TABLE(SELECT value FROM range(1, 3), LATERAL inherited_twice(nullif(id, 1)))
          PARTITION BY int(value * 10))""");
    assertThat(TestSpark.column(result)).containsExactly(20, 20);
    assertThat(TestSpark.plan(result)).contains("ArrowLateral", "ArrowTableFunction");
  }
}
