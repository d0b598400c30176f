package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.ValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Checks results against the range of their SQL type. Each method passes null through, and answers
 * an overflow with an error under ANSI mode and with null otherwise.
 */
public enum ResultLimits {
  ANSI,
  LENIENT;

  private static final Instant FIRST_INSTANT = Values.instant(Long.MIN_VALUE);
  private static final Instant LAST_INSTANT = Values.instant(Long.MAX_VALUE).plusNanos(999);
  private static final LocalDateTime FIRST_DATE_TIME = Values.dateTime(Long.MIN_VALUE);
  private static final LocalDateTime LAST_DATE_TIME =
      Values.dateTime(Long.MAX_VALUE).plusNanos(999);
  private static final Duration SHORTEST = Values.duration(Long.MIN_VALUE);
  private static final Duration LONGEST = Values.duration(Long.MAX_VALUE).plusNanos(999);

  /** Rounds half up to {@code scale}. */
  public @Nullable BigDecimal fit(@Nullable BigDecimal value, int precision, int scale) {
    if (value == null) {
      return null;
    }
    // Extreme exponents are settled first: rescaling 1E+999999999 would take minutes.
    long integerDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || integerDigits < -scale) {
      return BigDecimal.valueOf(0, scale);
    }
    if (integerDigits <= precision - scale) {
      BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
      if (rounded.precision() <= precision) {
        return rounded;
      }
    }
    return overflow(value, ValueType.decimal(precision, scale));
  }

  public @Nullable LocalDate fit(@Nullable LocalDate value) {
    return value == null || isInt(value.toEpochDay()) ? value : overflow(value, ValueType.DATE);
  }

  /** A result is a {@code TIME(6)}, though Arrow and Spark count nanoseconds. */
  public @Nullable LocalTime fit(@Nullable LocalTime value) {
    return value == null ? null : value.truncatedTo(ChronoUnit.MICROS);
  }

  public @Nullable Instant fit(@Nullable Instant value) {
    return within(value, FIRST_INSTANT, LAST_INSTANT, ValueType.TIMESTAMP);
  }

  public @Nullable LocalDateTime fit(@Nullable LocalDateTime value) {
    return within(value, FIRST_DATE_TIME, LAST_DATE_TIME, ValueType.TIMESTAMP_NTZ);
  }

  public @Nullable Duration fit(@Nullable Duration value) {
    return within(value, SHORTEST, LONGEST, ValueType.DAY_TIME_INTERVAL);
  }

  @SuppressWarnings("JavaPeriodGetDays") // The days alone are the point.
  public @Nullable Period fit(@Nullable Period value) {
    if (value != null && value.getDays() != 0) {
      throw new ValueException(
          "a returned Period has days, which a year-month interval cannot hold; return a Duration",
          value);
    }
    return value == null || isInt(value.toTotalMonths())
        ? value
        : overflow(value, ValueType.YEAR_MONTH_INTERVAL);
  }

  private <T extends Comparable<? super T>> @Nullable T within(
      @Nullable T value, T first, T last, ValueType type) {
    return value == null || (value.compareTo(first) >= 0 && value.compareTo(last) <= 0)
        ? value
        : overflow(value, type);
  }

  private <T> @Nullable T overflow(T value, ValueType type) {
    if (this == ANSI) {
      throw new ValueException("the result overflows " + type, value);
    }
    return null;
  }

  private static boolean isInt(long value) {
    return value == (int) value;
  }
}
