package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.internal.StateLayout;
import dev.arrowsmith.runtime.internal.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Writes the stored form of an aggregate's state. {@link StateInput} reads it. */
public final class StateOutput {
  static final byte UNSORTED = 0;
  static final byte NATURAL_ORDER = 1;
  static final byte OWN_ORDER = 2;

  /** In place of "present", for a collection that is not the same object as an earlier one. */
  static final byte APART = 2;

  private static final int LARGEST = Integer.MAX_VALUE - 64;

  private final Map<String, AnyValue.Type> variables;
  private final BooleanSupplier marksApart;
  private @Nullable Set<Object> collections;
  private ByteBuffer buffer;

  public StateOutput(StateLayout layout, int expectedBytes) {
    this(layout, expectedBytes, Map.of(), () -> false);
  }

  StateOutput(
      StateLayout layout,
      int expectedBytes,
      Map<String, AnyValue.Type> variables,
      BooleanSupplier marksApart) {
    this.variables = variables;
    this.marksApart = marksApart;
    buffer = ByteBuffer.allocate(Long.BYTES + expectedBytes).putLong(layout.tag());
  }

  private ByteBuffer room(long bytes) {
    if (bytes > buffer.remaining()) {
      long needed = buffer.position() + bytes;
      if (needed > LARGEST) {
        throw new ValueException("its state is over 2 GiB, which is the most that can be stored");
      }
      int capacity = (int) Math.min(LARGEST, Math.max(needed, buffer.capacity() * 2L));
      buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
    }
    return buffer;
  }

  /** Writes whether {@code value} is there, and returns that. */
  public boolean writePresent(@Nullable Object value) {
    if ((value instanceof Collection || value instanceof Map) && isApart(value)) {
      writeByte(APART);
    } else {
      writeBoolean(value != null);
    }
    return value != null;
  }

  private boolean isApart(Object collection) {
    if (collections == null && marksApart.getAsBoolean()) {
      collections = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    return collections != null && collections.add(collection);
  }

  public void writeBoolean(boolean value) {
    writeByte((byte) (value ? 1 : 0));
  }

  public void writeByte(byte value) {
    room(Byte.BYTES).put(value);
  }

  public void writeShort(short value) {
    room(Short.BYTES).putShort(value);
  }

  public void writeInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  public void writeLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  public void writeFloat(float value) {
    room(Float.BYTES).putFloat(value);
  }

  public void writeDouble(double value) {
    room(Double.BYTES).putDouble(value);
  }

  /** Writes the first {@code count} values, without the count. */
  public void writeLongs(long[] values, int count) {
    room((long) count * Long.BYTES).asLongBuffer().put(values, 0, count);
    buffer.position(buffer.position() + count * Long.BYTES);
  }

  public void writeBinary(byte[] value) {
    writeBinary(value, value.length);
  }

  public void writeBinary(byte[] value, int length) {
    room((long) Integer.BYTES + length).putInt(length).put(value, 0, length);
  }

  /** Not UTF-8, which cannot hold half of a surrogate pair. */
  public void writeString(String value) {
    int bits = 0;
    for (int i = 0; i < value.length(); i++) {
      bits |= value.charAt(i);
    }
    if (bits <= 0xFF) {
      writeBinary(value.getBytes(StandardCharsets.ISO_8859_1));
      return;
    }
    room(Integer.BYTES + 2L * value.length()).putInt(-value.length());
    for (int i = 0; i < value.length(); i++) {
      buffer.putChar(value.charAt(i));
    }
  }

  public void writeEnum(Enum<?> value) {
    writeString(value.name());
  }

  public void writeUuid(UUID value) {
    writeLong(value.getMostSignificantBits());
    writeLong(value.getLeastSignificantBits());
  }

  public void writeBigInteger(BigInteger value) {
    writeBinary(value.toByteArray());
  }

  public void writeDecimal(BigDecimal value) {
    writeBigInteger(value.unscaledValue());
    writeInt(value.scale());
  }

  public void writeDate(LocalDate value) {
    writeLong(value.toEpochDay());
  }

  public void writeTime(LocalTime value) {
    writeLong(value.toNanoOfDay());
  }

  public void writeInstant(Instant value) {
    writeLong(value.getEpochSecond());
    writeInt(value.getNano());
  }

  public void writeDateTime(LocalDateTime value) {
    writeDate(value.toLocalDate());
    writeTime(value.toLocalTime());
  }

  public void writeOffsetDateTime(OffsetDateTime value) {
    writeDateTime(value.toLocalDateTime());
    writeInt(value.getOffset().getTotalSeconds());
  }

  public void writeZonedDateTime(ZonedDateTime value) {
    writeOffsetDateTime(value.toOffsetDateTime());
    writeString(value.getZone().getId());
  }

  public void writeDuration(Duration value) {
    writeLong(value.getSeconds());
    writeInt(value.getNano());
  }

  @SuppressWarnings("JavaPeriodGetDays") // All three parts are written.
  public void writePeriod(Period value) {
    writeInt(value.getYears());
    writeInt(value.getMonths());
    writeInt(value.getDays());
  }

  public void writeAny(Object value, String variable) {
    AnyValue.Type type = requireNonNull(variables.get(variable));
    writeBinary(type.toBytes(AnyValue.stored(value, type)));
  }

  /** Writes how a set, map or queue orders its keys. */
  public void writeOrder(Object container) {
    writeByte(orderOf(container));
  }

  static byte orderOf(Object container) {
    if (container instanceof SortedSet<?> set) {
      return set.comparator() == null ? NATURAL_ORDER : OWN_ORDER;
    } else if (container instanceof SortedMap<?, ?> map) {
      return map.comparator() == null ? NATURAL_ORDER : OWN_ORDER;
    } else if (container instanceof PriorityQueue<?> queue) {
      return queue.comparator() == null ? NATURAL_ORDER : OWN_ORDER;
    }
    // Only a deque promises the order in which its elements came.
    return container instanceof Queue && !(container instanceof Deque) ? OWN_ORDER : UNSORTED;
  }

  public byte[] toBytes() {
    return buffer.hasRemaining()
        ? Arrays.copyOf(buffer.array(), buffer.position())
        : buffer.array();
  }
}
