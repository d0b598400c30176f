package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.ValueException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Conversions between Java values and the numbers and text that both Arrow and Spark store. */
public final class Values {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1000;

  private Values() {}

  public static LocalDate date(int days) {
    return LocalDate.ofEpochDay(days);
  }

  public static LocalTime time(long nanos) {
    return LocalTime.ofNanoOfDay(nanos);
  }

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), nanosOf(micros));
  }

  public static LocalDateTime dateTime(long micros) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), nanosOf(micros), ZoneOffset.UTC);
  }

  public static Duration duration(long micros) {
    return Duration.ofSeconds(Math.floorDiv(micros, MICROS_PER_SECOND), nanosOf(micros));
  }

  public static Period period(int months) {
    return Period.of(months / 12, months % 12, 0);
  }

  private static int nanosOf(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
  }

  // The methods named stored expect a value that ResultLimits has let through.

  public static int stored(LocalDate value) {
    return (int) value.toEpochDay();
  }

  public static long stored(LocalTime value) {
    return value.toNanoOfDay();
  }

  public static long stored(Instant value) {
    return micros(value.getEpochSecond(), value.getNano());
  }

  public static long stored(LocalDateTime value) {
    return micros(value.toEpochSecond(ZoneOffset.UTC), value.get(ChronoField.NANO_OF_SECOND));
  }

  public static long stored(Duration value) {
    return micros(value.getSeconds(), value.getNano());
  }

  public static int stored(Period value) {
    return (int) value.toTotalMonths();
  }

  // For the lowest timestamp the product wraps around and the sum wraps back.
  private static long micros(long seconds, int nanos) {
    return seconds * MICROS_PER_SECOND + nanos / NANOS_PER_MICRO;
  }

  public static <E extends Enum<E>> E constant(Class<E> type, String name, String field) {
    try {
      return Enum.valueOf(type, name);
    } catch (IllegalArgumentException unknown) {
      List<String> names = Arrays.stream(type.getEnumConstants()).map(Enum::name).toList();
      throw new ValueException(
          field + " is not a constant of " + type.getSimpleName() + ", which has " + names, name);
    }
  }

  /** Returns {@code index}, or fails where a NULL meets a Java primitive. */
  public static int present(boolean isNull, int index, String field) {
    if (isNull) {
      throw new ValueException(
          field
              + " holds a NULL, which a Java primitive cannot; use the boxed type or remove the"
              + " NULLs");
    }
    return index;
  }

  public static <K> K key(@Nullable K key) {
    if (key == null) {
      throw new ValueException("a returned map has a key that is null or out of range");
    }
    return key;
  }

  /**
   * Returns a fitted {@code key}, or fails if rounding has made it equal to one in {@code seen}.
   */
  public static <K> K newKey(Set<Object> seen, @Nullable K key) {
    K present = key(key);
    if (!seen.add(sameness(present))) {
      throw new ValueException("two keys of a returned map are equal in SQL", present);
    }
    return present;
  }

  /** An object that equals another only where the two fitted values are equal in SQL. */
  public static @Nullable Object sameness(@Nullable Object value) {
    Object stored = value;
    if (value instanceof Instant instant) {
      stored = stored(instant);
    } else if (value instanceof LocalDateTime dateTime) {
      stored = stored(dateTime);
    } else if (value instanceof Duration duration) {
      stored = stored(duration);
    } else if (value instanceof Period period) {
      stored = stored(period);
    } else if (value instanceof byte[] bytes) {
      stored = ByteBuffer.wrap(bytes);
    }
    return stored;
  }
}
