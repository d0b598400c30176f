package dev.arrowsmith.it.table;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Default;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.examples.CountEvents;
import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.BatchSink;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** The table functions of {@code functions.json} that are no examples. */
final class CaseFunctions {
  private CaseFunctions() {}

  record V(Integer v) {}

  record Kv(String k, Integer v) {}

  record Any() {}

  record Seen(String seen) {}

  record Total(long n, long total) {}

  record Step(int i) {}

  record Sum<K>(K k, long n, long total) {}

  record Sides<K>(K k, long leftN, long rightN) {}

  @ArrowUdtf
  static Stream<Step> countUp(int stop, @Default("1") @Nullable Integer step) {
    int by = step == null || step == 0 ? 1 : step;
    return IntStream.iterate(0, i -> i < stop, i -> i + by).mapToObj(Step::new);
  }

  @ArrowUdtf
  static List<Seen> firstTwo(@InputTable Iterator<V> rows) {
    List<Integer> seen = new ArrayList<>();
    while (seen.size() < 2 && rows.hasNext()) {
      seen.add(rows.next().v());
    }
    return seen(seen);
  }

  @ArrowUdtf
  static List<Seen> firstTwoBatch(
      @InputTable @SqlType("v int") Iterator<VectorSchemaRoot> batches) {
    List<Integer> seen = new ArrayList<>();
    while (seen.size() < 2 && batches.hasNext()) {
      seen.addAll(values(batches.next()));
    }
    return seen(seen.subList(0, Math.min(2, seen.size())));
  }

  @ArrowUdtf
  static List<Sum<String>> groupSumString(@Key @Nullable String key, @InputTable List<V> rows) {
    return sum(key, rows);
  }

  @ArrowUdtf
  static List<Sum<Double>> groupSumDouble(@InputTable List<V> rows, @Key @Nullable Double key) {
    return sum(key, rows);
  }

  @ArrowUdtf
  static List<Sides<String>> keyCountsString(
      @Key @Nullable String key, @InputTable List<Any> left, @InputTable List<Any> right) {
    return List.of(new Sides<>(key, left.size(), right.size()));
  }

  @ArrowUdtf
  static List<Sides<Long>> keyCountsBigint(
      @Key @Nullable Long key,
      @InputTable(whole = true) VectorSchemaRoot left,
      @InputTable List<Any> right) {
    return List.of(new Sides<>(key, left.getRowCount(), right.size()));
  }

  @ArrowUdtf
  static List<Sides<Double>> keyCountsDouble(
      @Key @Nullable Double key,
      @InputTable Iterator<Any> left,
      @InputTable Iterator<VectorSchemaRoot> right) {
    long[] counts = new long[2];
    left.forEachRemaining(row -> counts[0]++);
    right.forEachRemaining(batch -> counts[1] += batch.getRowCount());
    return List.of(new Sides<>(key, counts[0], counts[1]));
  }

  @ArrowUdtf
  static final class Phases {
    record Phase(String phase, int n) {}

    private int calls;

    void eval(@Nullable Integer x, Consumer<Phase> out) {
      calls++;
      if (x != null) {
        out.accept(new Phase("eval", calls));
      }
    }

    void terminate(Consumer<Phase> out) {
      out.accept(new Phase("terminate", calls));
    }
  }

  @ArrowUdtf
  static final class CountEventValues {
    private final CountEvents counter = new CountEvents();

    void eval(@Nullable String eventType) {
      counter.eval(new CountEvents.Event(eventType));
    }

    void terminate(Consumer<CountEvents.Count> out) {
      counter.terminate(out);
    }
  }

  @ArrowUdtf
  static final class RunningSum {
    record Running(String k, Integer v, long running) {}

    private long sum;

    void eval(@InputTable Kv row, Consumer<Running> out) {
      sum += row.v() == null ? 0 : row.v();
      out.accept(new Running(row.k(), row.v(), sum));
    }
  }

  /** Gathers the column v, and leaves it to subclasses how it arrives and what is made of it. */
  static class Gathering {
    final List<Integer> values = new ArrayList<>();
  }

  static class Trace extends Gathering {
    void eval(@InputTable V row) {
      values.add(row.v());
    }

    List<Seen> terminate() {
      return seen(values);
    }
  }

  @ArrowUdtf
  static final class PartSum extends Gathering {
    void eval(@InputTable V row) {
      values.add(row.v());
    }

    Iterator<Total> terminate() {
      return List.of(new Total(values.size(), total(values))).iterator();
    }
  }

  @ArrowUdtf
  static final class PartSumBatch extends Gathering {
    void eval(@InputTable VectorSchemaRoot batch) {
      values.addAll(values(batch));
    }

    void terminate(@SqlType("n bigint, total bigint") BatchSink out) {
      VectorSchemaRoot result = out.batch();
      ((BigIntVector) result.getVector("n")).set(0, values.size());
      ((BigIntVector) result.getVector("total")).set(0, total(values));
      out.emit(1);
    }
  }

  @ArrowUdtf
  static final class PartTrace extends Trace {}

  @ArrowUdtf
  static final class PartTraceBatch extends Gathering {
    void eval(@InputTable VectorSchemaRoot batch) {
      values.addAll(values(batch));
    }

    List<Seen> terminate() {
      return seen(values);
    }
  }

  @ArrowUdtf
  static final class PartColsBatch {
    private String names = "";

    void eval(@InputTable VectorSchemaRoot batch) {
      names = batch.getFieldVectors().stream().map(FieldVector::getName).collect(joining(","));
    }

    @SqlType("cols string")
    Stream<Object[]> terminate() {
      return Stream.<Object[]>of(new Object[] {names});
    }
  }

  @ArrowUdtf
  static final class AutoTrace extends Trace {
    static Analysis analyze() {
      return Analysis.of("seen string").partitionBy("k").orderBy("o DESC");
    }
  }

  @ArrowUdtf
  static final class SingleTrace extends Trace {
    static Analysis analyze() {
      return Analysis.of("seen string").singlePartition().orderBy("v ASC NULLS FIRST");
    }
  }

  @ArrowUdtf
  static final class ParityTrace extends Trace {
    static Analysis analyze() {
      return Analysis.of("seen string").partitionBy("v % 2").orderBy("v");
    }
  }

  private static List<Integer> values(VectorSchemaRoot batch) {
    IntVector v = (IntVector) batch.getVector("v");
    return IntStream.range(0, batch.getRowCount()).mapToObj(v::getObject).toList();
  }

  private static List<Seen> seen(List<Integer> values) {
    return List.of(new Seen(values.stream().map(String::valueOf).collect(joining(","))));
  }

  private static long total(List<Integer> values) {
    return values.stream().filter(Objects::nonNull).mapToLong(Integer::longValue).sum();
  }

  private static <K> List<Sum<K>> sum(K key, List<V> rows) {
    return List.of(new Sum<>(key, rows.size(), total(rows.stream().map(V::v).toList())));
  }
}
