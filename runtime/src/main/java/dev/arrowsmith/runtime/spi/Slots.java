package dev.arrowsmith.runtime.spi;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import org.jspecify.annotations.Nullable;

/** Writes Java values that may be null. Decimals and times have passed {@link ResultLimits}. */
public final class Slots {
  private Slots() {}

  public static void set(VectorWriter out, int row, @Nullable Boolean value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setBoolean(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Byte value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setByte(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Short value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setShort(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Integer value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setInt(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Long value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setLong(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Float value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setFloat(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Double value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setDouble(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable String value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setString(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Enum<?> value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setString(row, value.name());
    }
  }

  public static void set(VectorWriter out, int row, byte @Nullable [] value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setBinary(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable BigDecimal value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setDecimal(row, value);
    }
  }

  public static void set(VectorWriter out, int row, @Nullable LocalDate value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setInt(row, Values.stored(value));
    }
  }

  public static void set(VectorWriter out, int row, @Nullable LocalTime value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setLong(row, Values.stored(value));
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Instant value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setLong(row, Values.stored(value));
    }
  }

  public static void set(VectorWriter out, int row, @Nullable LocalDateTime value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setLong(row, Values.stored(value));
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Duration value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setLong(row, Values.stored(value));
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Period value) {
    if (value == null) {
      out.setNull(row);
    } else {
      out.setInt(row, Values.stored(value));
    }
  }
}
