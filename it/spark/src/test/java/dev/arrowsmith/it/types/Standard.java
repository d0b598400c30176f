package dev.arrowsmith.it.types;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlType;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Functions on the JDK's classes that stand for other types. */
final class Standard {
  record Stamp(UUID id, Optional<ZonedDateTime> at, OptionalLong count) {}

  record Note(String text, Optional<UUID> id, BigInteger big, Set<String> tags) {}

  /** Built from a path, although it has a getter. */
  static final class Model {
    private final String path;

    Model(String path) {
      this.path = path;
    }

    Model(UUID id) {
      this("by id");
    }

    public String getPath() {
      return path;
    }
  }

  record Words(int count, String first) {
    static Words of(Set<String> words) {
      return new Words(words.size(), words.iterator().next());
    }
  }

  private Standard() {}

  @ArrowUdf
  static UUID nextId(UUID id) {
    return new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits() + 1);
  }

  @ArrowUdf
  static Map<UUID, BigInteger> sameIds(Map<UUID, BigInteger> ids) {
    return ids;
  }

  @ArrowUdf
  static BigInteger powerOf(BigInteger base, int exponent) {
    return base.pow(exponent);
  }

  @ArrowUdf
  static String showZoned(
      ZonedDateTime zoned, List<OffsetDateTime> offsets, @Const ZonedDateTime c) {
    return zoned + " " + offsets.get(0) + " " + c.getZone();
  }

  @ArrowUdf
  static ZonedDateTime dayLater(ZonedDateTime at) {
    return at.plusDays(1);
  }

  @ArrowUdf
  static Collection<String> uniqueTags(Set<String> tags) {
    return tags;
  }

  @ArrowUdf
  static String showOptionals(OptionalInt count, OptionalDouble share, Stamp stamp) {
    return count + " " + share + " " + stamp;
  }

  @ArrowUdf
  @SafeVarargs
  static Optional<String> firstPresent(Optional<String>... texts) {
    for (Optional<String> text : texts) {
      if (text.isPresent()) {
        return text;
      }
    }
    return Optional.empty();
  }

  @ArrowUdf
  static OptionalInt lengthOrOne(Optional<String> text) {
    return text.isPresent() ? OptionalInt.empty() : OptionalInt.of(1);
  }

  @ArrowUdf
  static String showConstants(
      @Const Model model,
      @Const UUID id,
      @Const(factory = "of") Words words,
      @Const Optional<Long> limit,
      @Const OptionalInt old) {
    return model.getPath() + " " + id + " " + words + " " + limit + " " + old;
  }

  @ArrowUdaf
  static String showGroup(List<Optional<ZonedDateTime>> times, Set<UUID> ids) {
    return times.stream().map(Object::toString).sorted().toList() + " " + ids.size();
  }

  @ArrowUdtf
  static Stream<Note> noteStamps(
      @Key Optional<String> key, @InputTable List<Stamp> stamps, Optional<ZonedDateTime> since) {
    return stamps.stream()
        .map(
            stamp ->
                new Note(
                    key + " " + stamp.at() + " " + since,
                    Optional.of(stamp.id()),
                    BigInteger.TEN.pow(30),
                    Set.of("a")));
  }

  @ArrowUdtf
  @SqlType("id string, big decimal(38,0), at timestamp, tags array<string>, count int")
  static Stream<Object[]> looseNote(UUID id, ZonedDateTime at, Optional<String> tag) {
    return Stream.<Object[]>of(
        new Object[] {id, BigInteger.TWO, at, Set.of(tag), OptionalInt.of(at.getHour())});
  }

  /** Keeps what SQL's types would not give back. */
  @ArrowUdaf
  static final class KeepForms {
    Set<UUID> ids = new LinkedHashSet<>();
    BigInteger big;
    List<Optional<ZonedDateTime>> times = new ArrayList<>();
    OffsetDateTime offset;
    OptionalDouble share = OptionalDouble.empty();
    OptionalLong unset;

    void add(UUID id, ZonedDateTime at) {
      ids.add(id);
      big = BigInteger.TEN.pow(50).negate();
      times.addAll(Arrays.asList(Optional.of(at.plusNanos(1)), Optional.empty(), null));
      offset = at.toOffsetDateTime();
      share = OptionalDouble.of(0.5);
    }

    void merge(KeepForms other) {
      if (other.big != null) {
        ids = other.ids;
        big = other.big;
        times = other.times;
        offset = other.offset;
        share = other.share;
        unset = other.unset;
      }
    }

    String result() {
      return Arrays.asList(ids, big, times, offset, share, unset).toString();
    }
  }
}
