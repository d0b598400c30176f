package dev.arrowsmith.tools;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlConverters;
import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.Carried;
import dev.arrowsmith.runtime.Utf8View;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantUtil;

/** Functions in which the check must find no fault. */
@SqlConverters(Sound.class)
final class Sound {
  enum Unit {
    METRE,
    MILE
  }

  record Trip(double length, Unit unit, List<String> stops) {}

  static final class Ticket {
    public Optional<Unit> unit;
    public Map<UUID, Owner> owners;
  }

  /** Is a UUID in SQL, which only its converter shows. */
  record Owner(long number) {}

  static Owner fromSql(UUID id) {
    return new Owner(id.getLeastSignificantBits());
  }

  @ArrowUdf
  static int ownerCount(Ticket ticket) {
    return ticket.owners == null ? 0 : ticket.owners.size();
  }

  @ArrowUdf
  static Set<Optional<UUID>> knownIds(
      Set<Optional<UUID>> ids, BigInteger n, ZonedDateTime at, OptionalInt k) {
    return k.isPresent() ? ids : Set.of();
  }

  record Word(String word, int length) {}

  record Point(double x) {}

  private Sound() {}

  @ArrowUdf
  static long strict(long x) {
    if (x < 0) {
      throw new IllegalArgumentException("negative: " + x);
    }
    return x;
  }

  @ArrowUdf
  static Trip inMetres(Trip trip) {
    return new Trip(
        trip.length() * (trip.unit() == Unit.MILE ? 1609 : 1), Unit.METRE, trip.stops());
  }

  @ArrowUdf
  static String everyType(
      boolean a,
      byte b,
      short c,
      int d,
      float e,
      byte[] f,
      BigDecimal g,
      LocalDate h,
      Instant i,
      LocalDateTime j,
      Duration k,
      Period l,
      Map<String, Long> m,
      Utf8View n) {
    return Arrays.deepToString(new Object[] {a, b, c, d, e, f, g, h, i, j, k, l, m, n});
  }

  @ArrowUdf
  static double weigh(double[] values, Map<String, Integer> weights, long... more) {
    return values.length + weights.size() + LongStream.of(more).sum();
  }

  @ArrowUdf
  static boolean finds(String text, @Const Pattern pattern) {
    return pattern.matcher(text).find();
  }

  @ArrowUdf
  static int portOf(String address, @Const String scheme) {
    if (!scheme.equals("tcp")) {
      throw new IllegalArgumentException("unknown scheme " + scheme);
    }
    return Integer.parseInt(address.substring(address.indexOf(':') + 1));
  }

  @ArrowUdf(volatility = Volatility.VOLATILE)
  static String token() {
    return UUID.randomUUID().toString();
  }

  @ArrowUdf
  static void negateAll(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < out.getValueCount(); row++) {
      if (!x.isNull(row)) {
        out.set(row, -x.get(row));
      }
    }
  }

  @ArrowUdtf
  static Stream<Word> words(String text) {
    return Stream.of(text.split(" ")).map(word -> new Word(word, word.length()));
  }

  @ArrowUdtf
  static void centred(@Key String key, @InputTable List<Point> group, Consumer<Point> out) {
    double mean = group.stream().mapToDouble(Point::x).average().orElse(0);
    group.forEach(point -> out.accept(new Point(point.x() - mean)));
  }

  record AnyRow() {}

  @ArrowUdtf
  static void withSize(@InputTable List<Carried<AnyRow>> group, Consumer<Carried<Point>> out) {
    group.forEach(row -> out.accept(row.with(new Point(group.size()))));
  }

  @ArrowUdtf
  static void sides(
      @InputTable List<Point> a, @InputTable List<Word> b, double scale, Consumer<Point> out) {
    out.accept(new Point(scale * a.size() + b.size()));
  }

  @ArrowUdaf
  static double largest(double[] values) {
    return DoubleStream.of(values).max().orElse(0);
  }

  // Its merge rounds differently from its add, and overflows where that does not.
  @ArrowUdaf
  static final class Spread {
    long count;
    double mean;
    double squares;

    void add(double x) {
      double step = x - mean;
      mean += step / ++count;
      squares += step * (x - mean);
    }

    void merge(Spread other) {
      if (other.count > 0) {
        double step = other.mean - mean;
        long total = count + other.count;
        squares += other.squares + step * step * count * other.count / total;
        mean += step * other.count / total;
        count = total;
      }
    }

    double result() {
      return squares;
    }
  }

  @ArrowUdaf
  static final class Furthest {
    Trip trip = new Trip(0, Unit.METRE, List.of());

    void add(double length) {
      if (length > trip.length()) {
        trip = new Trip(length, Unit.MILE, List.of("at " + length));
      }
    }

    void merge(Furthest other) {
      add(other.trip.length());
    }

    Trip result() {
      return trip;
    }
  }

  abstract static class Counting<T> {
    long count;

    abstract boolean counts(T value);

    void add(T value) {
      count += counts(value) ? 1 : 0;
    }

    void merge(Counting<T> other) {
      count += other.count;
    }

    long result() {
      return count;
    }
  }

  @ArrowUdaf
  static final class Miles extends Counting<Unit> {
    @Override
    boolean counts(Unit unit) {
      return unit == Unit.MILE;
    }
  }

  // Its answer follows the order of rows, as that of collect_list does.
  @ArrowUdaf
  static final class Gathered {
    List<String> seen = new ArrayList<>();

    void add(String value) {
      if (value.isEmpty()) {
        throw new IllegalArgumentException("empty");
      }
      seen.add(value);
    }

    void merge(Gathered other) {
      seen.addAll(0, other.seen);
    }

    List<String> result() {
      return seen;
    }
  }

  @ArrowUdf
  static Variant firstPart(Variant whole, @Const Variant fallback) {
    return whole.getType() == VariantUtil.Type.ARRAY && whole.arraySize() > 0
        ? whole.getElementAtIndex(0)
        : fallback;
  }

  @ArrowUdaf
  static long variantBytes(List<Variant> all) {
    return all.stream().mapToLong(each -> each.getValue().length).sum();
  }

  record Placed<T>(int place, T item) {}

  @ArrowUdf
  static <T> Placed<T> placeOf(List<T> items, T wanted) {
    return new Placed<>(items.indexOf(wanted), wanted);
  }

  @ArrowUdaf
  static <T extends Comparable<T>> T leastOf(T[] values) {
    return Stream.of(values).sorted().findFirst().orElse(null);
  }

  @ArrowUdtf
  static <K, T> Stream<Placed<K>> groupSize(@InputTable List<Placed<T>> rows, @Key K key) {
    return Stream.of(new Placed<>(rows.size(), key));
  }

  record Packed(Variant content) {}

  @ArrowUdtf
  static Stream<Packed> repacked(@InputTable List<Packed> group) {
    return group.stream();
  }
}
