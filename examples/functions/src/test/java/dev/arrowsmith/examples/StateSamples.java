package dev.arrowsmith.examples;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowUdaf;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Aggregates whose state is hard to store. */
final class StateSamples {
  private StateSamples() {}

  enum Shade {
    LIGHT,
    DARK
  }

  record Pair<T>(T first, int second) {}

  /** Keeps its fields from a subclass and from generated code. */
  abstract static class Base<T> {
    private long rows;
    private final List<T> inherited = new ArrayList<>();

    final void remember(T value) {
      rows++;
      inherited.add(value);
    }

    final String remembered() {
      return rows + " " + inherited;
    }
  }

  /** Takes values that no SQL type could hold exactly, and describes them. */
  @ArrowUdaf
  static final class Exact extends Base<String> {
    private int rows;
    BigDecimal decimal = BigDecimal.ZERO;
    String text = "";
    Instant moment = Instant.EPOCH;
    LocalDateTime wall = LocalDateTime.MIN;
    LocalDate day = LocalDate.MIN;
    Duration span = Duration.ZERO;
    Period period = Period.ZERO;
    @Nullable Double nothing = 1.0;
    float single;
    Shade shade = Shade.LIGHT;
    List<Short> immutable = List.of();
    Pair<byte[]>[] pairs = newPairs(0);
    final Set<String> caseBlind = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    final Map<Shade, NavigableSet<Integer>> nested = new EnumMap<>(Shade.class);
    transient String merged = "";

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Pair<byte[]>[] newPairs(int size) {
      return new Pair[size];
    }

    void add() {
      remember("row");
      rows = 7;
      decimal = new BigDecimal("-1.00000000000000000000000000000000000000000000000000100E+70");
      text = "é\ud800";
      moment = Instant.MAX;
      wall = LocalDateTime.MAX;
      day = LocalDate.MAX;
      span = Duration.ofSeconds(Long.MIN_VALUE, 1);
      period = Period.of(1, 14, -3);
      nothing = null;
      single = -0.0f;
      shade = Shade.DARK;
      immutable = List.of((short) 3);
      pairs = newPairs(2);
      pairs[1] = new Pair<>(new byte[] {1, 2}, 3);
      caseBlind.addAll(List.of("B", "a"));
      nested.put(Shade.DARK, new TreeSet<>(List.of(9, 4)));
    }

    void merge(Exact other) {
      merged = other.describe();
    }

    String result() {
      return merged.isEmpty() ? describe() : merged;
    }

    private String describe() {
      return Arrays.asList(
              remembered(),
              rows,
              decimal,
              text,
              moment,
              wall,
              day,
              span,
              period,
              nothing,
              single,
              shade,
              immutable,
              pairs[0],
              Arrays.toString(pairs[1].first()) + pairs[1].second(),
              caseBlind,
              caseBlind.contains("A"),
              nested.getClass(),
              requireNonNull(nested.get(Shade.DARK)).ceiling(5))
          .toString();
    }
  }

  @ArrowUdaf
  static final class LateComparator {
    Set<String> seen = Set.of();

    void add() {
      seen = new TreeSet<>(Comparator.reverseOrder());
    }

    void merge(LateComparator other) {
      seen = other.seen;
    }

    int result() {
      return seen.size();
    }
  }

  /** The example's weighted mean, with its fields renamed so that they change places. */
  @ArrowUdaf
  static final class WeightedMeanRenamed {
    double total;
    double mass;

    void add(double value, double w) {
      total += value * w;
      mass += w;
    }

    void merge(WeightedMeanRenamed other) {
      total += other.total;
      mass += other.mass;
    }

    double result() {
      return total / mass;
    }
  }
}
