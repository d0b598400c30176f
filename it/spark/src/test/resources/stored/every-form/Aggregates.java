package com.acme.released;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.Const;
import dev.arrowsmith.SqlType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.jspecify.annotations.Nullable;

/** Every form of aggregate, and every type of state. */
public final class Aggregates {
  enum Parity { EVEN, ODD }

  record Point(long x, String label) {}

  abstract static class Counted {
    long rows;
  }

  @ArrowUdaf
  static final class OldPrimitive extends Counted {
    boolean z;
    byte b;
    short s;
    int i;
    float f;
    private double d;

    void add(long x, @Const int step) {
      rows += step;
      z |= x == 1;
      b += (byte) x;
      s += (short) (10 * x);
      i += (int) (100 * x);
      f += x / 2f;
      d += x / 4d;
    }

    void merge(OldPrimitive other) {
      rows += other.rows;
      z |= other.z;
      b += other.b;
      s += other.s;
      i += other.i;
      f += other.f;
      d += other.d;
    }

    String result() {
      return List.of(rows, z, b, s, i, f, d).toString();
    }
  }

  /** Only the row 1 sets the single values, so a later result shows that they were stored. */
  @ArrowUdaf
  static final class OldObject {
    boolean z;
    byte b;
    short s;
    int i;
    long l;
    float f;
    double d;
    Singles singles;
    Long absent;
    long[] counts = new long[2];
    String[][] grid;
    private final List<Point> points = new ArrayList<>();
    final Set<Long> descending = new TreeSet<>(Comparator.reverseOrder());
    final Map<Parity, Set<Long>> byParity = new TreeMap<>();
    SortedMap<Long, Long> squares = new TreeMap<>(Comparator.reverseOrder());
    HashMap<Long, ArrayList<Long>> lists = new HashMap<>();
    transient int scratch;

    record Singles(
        Boolean z, Byte b, Short s, Integer i, Long l, Float f, Double d, String latin, String wide,
        Parity parity, BigDecimal price, LocalDate day, Instant instant, LocalDateTime local,
        Duration duration, Period period) {}

    byte[] bytes;

    void add(long x) {
      OldObject one = new OldObject();
      if (x == 1) {
        one.z = true;
        one.b = -2;
        one.s = -3;
        one.i = -4;
        one.l = -5;
        one.f = 6.5f;
        one.d = 7.5;
        one.singles =
            new Singles(
                true, (byte) 1, (short) 2, 3, 4L, 5f, 6d, "\u00e9", "\u20ac", Parity.ODD,
                new BigDecimal("-1.230"), LocalDate.of(2020, 1, 2), Instant.ofEpochSecond(1, 2),
                LocalDateTime.of(2020, 1, 2, 3, 4, 5, 6), Duration.ofSeconds(7, 8),
                Period.of(1, 2, 3));
        one.grid = new String[][] {{"a", null}, null};
        one.bytes = new byte[] {1, -1};
      }
      one.counts[(int) x % 2]++;
      one.points.add(new Point(x, "p" + x));
      one.descending.add(x);
      one.byParity.put(Parity.values()[(int) x % 2], new TreeSet<>(Set.of(x)));
      one.squares.put(x, x * x);
      one.lists.put(x, new ArrayList<>(List.of(-x)));
      merge(one);
    }

    void merge(OldObject other) {
      if (other.z) {
        z = other.z;
        b = other.b;
        s = other.s;
        i = other.i;
        l = other.l;
        f = other.f;
        d = other.d;
        singles = other.singles;
        grid = other.grid;
        bytes = other.bytes;
      }
      Arrays.setAll(counts, at -> counts[at] + other.counts[at]);
      points.addAll(other.points);
      descending.addAll(other.descending);
      other.byParity.forEach(
          (parity, xs) -> byParity.computeIfAbsent(parity, any -> new TreeSet<>()).addAll(xs));
      squares.putAll(other.squares);
      lists.putAll(other.lists);
    }

    String result() {
      List<String> labels = points.stream().map(p -> p.x() + p.label()).sorted().toList();
      return Arrays.deepToString(
          new Object[] {
            z, b, s, i, l, f, d, singles, absent, counts, grid, bytes, labels, descending, byParity,
            squares, lists
          });
    }
  }

  @ArrowUdaf
  static final class OldBytes {
    final StringBuilder digits = new StringBuilder();

    void add(long x) {
      digits.append(x);
    }

    void add(String text) {
      digits.append(text);
    }

    void merge(OldBytes other) {
      digits.append(other.digits);
    }

    byte[] toBytes() {
      return digits.toString().getBytes(StandardCharsets.UTF_8);
    }

    static OldBytes fromBytes(byte[] stored) {
      OldBytes state = new OldBytes();
      state.add(new String(stored, StandardCharsets.UTF_8));
      return state;
    }

    String result() {
      char[] sorted = digits.toString().toCharArray();
      Arrays.sort(sorted);
      return new String(sorted);
    }
  }

  @ArrowUdaf
  static final class OldBatches {
    long sum;

    void add(BigIntVector xs, BufferAllocator allocator) {
      allocator.buffer(8).close();
      for (int row = 0; row < xs.getValueCount(); row++) {
        sum += xs.get(row);
      }
    }

    void merge(OldBatches other) {
      sum += other.sum;
    }

    long result() {
      return sum;
    }
  }

  @ArrowUdaf
  static String oldGroup(long[] xs, List<@Nullable String> notes, List<Point> points) {
    TreeSet<String> rows = new TreeSet<>();
    for (int row = 0; row < xs.length; row++) {
      rows.add(xs[row] + " " + notes.get(row) + " " + points.get(row).label());
    }
    return rows.toString();
  }

  @ArrowUdaf
  @SqlType("decimal(3,1)")
  static BigDecimal oldHighest(BigDecimal[] prices) {
    return Arrays.stream(prices).max(Comparator.naturalOrder()).orElse(null);
  }

  @ArrowUdaf
  static long oldVectors(BigIntVector xs, @Const long factor) {
    return factor * xs.getValueCount();
  }
}
