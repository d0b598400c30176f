package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.runtime.Analysis;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Table functions of the shapes that the examples lack. */
final class TableSamples {
  private TableSamples() {}

  record Text(String text) {}

  record V(int v) {}

  record Any() {}

  record Sum(String k, long n, long total) {}

  record Sides<K>(K k, long leftN, long rightN) {}

  @ArrowUdtf
  static List<Sum> groupSumString(@Key @Nullable String key, @InputTable List<V> rows) {
    return List.of(new Sum(key, rows.size(), rows.stream().mapToLong(V::v).sum()));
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
  static List<Text> pieces(String text, @Const Pattern separator) {
    return separator.splitAsStream(text).map(Text::new).toList();
  }

  @ArrowUdtf
  static Iterator<VectorSchemaRoot> sameGroups(@InputTable Iterator<VectorSchemaRoot> batches) {
    return batches;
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
  static final class Dynamic {
    static final List<Object[]> VALUES =
        List.of(
            new Object[] {
              1,
              1.5f,
              new BigDecimal("1.005"),
              LocalDate.of(2024, 2, 29),
              new int[] {1, 2},
              Map.of("k", new Object[] {true, null})
            },
            new Object[] {"text"},
            new Object[] {1L << 40},
            new Object[] {1, 2});

    static Analysis analyze(String ddl) {
      return Analysis.of(ddl);
    }

    void eval(String ddl, int which, Consumer<Object[]> out) {
      out.accept(VALUES.get(which));
    }
  }
}
