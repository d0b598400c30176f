package dev.arrowsmith.runtime.spi;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads what {@link StateOutput} has written. */
public final class StateInput {
  // The JDK's views and immutable collections have no public type to test for.
  private static final List<String> NOT_REFILLABLE =
      List.of("java.util.ImmutableCollections$", "java.util.Collections$", "java.util.Arrays$");

  private final ByteBuffer buffer;

  /** Fails unless {@code bytes} were written with {@code layout}. */
  public StateInput(byte[] bytes, StateLayout layout, CallSite site) {
    buffer = ByteBuffer.wrap(bytes);
    layout.require(bytes.length < Long.BYTES ? 0 : buffer.getLong(), site);
  }

  public boolean readBoolean() {
    return buffer.get() != 0;
  }

  public byte readByte() {
    return buffer.get();
  }

  public short readShort() {
    return buffer.getShort();
  }

  public int readInt() {
    return buffer.getInt();
  }

  public long readLong() {
    return buffer.getLong();
  }

  public float readFloat() {
    return buffer.getFloat();
  }

  public double readDouble() {
    return buffer.getDouble();
  }

  /** A number of elements, each of which takes a byte or more. */
  public int readSize() {
    return checked(buffer.getInt());
  }

  private int checked(int size) {
    if (size < 0 || size > buffer.remaining()) {
      throw damaged();
    }
    return size;
  }

  public long[] readLongs(int count) {
    long[] values = new long[checked(count)];
    buffer.asLongBuffer().get(values);
    buffer.position(buffer.position() + count * Long.BYTES);
    return values;
  }

  public byte[] readBinary() {
    byte[] value = new byte[readSize()];
    buffer.get(value);
    return value;
  }

  public String readString() {
    int length = buffer.getInt();
    if (length >= 0) {
      int start = buffer.position();
      buffer.position(start + checked(length));
      return new String(buffer.array(), start, length, StandardCharsets.ISO_8859_1);
    }
    char[] characters = new char[checked(-length)];
    for (int i = 0; i < characters.length; i++) {
      characters[i] = buffer.getChar();
    }
    return new String(characters);
  }

  public <E extends Enum<E>> E readEnum(Class<E> type) {
    return Values.constant(type, readString(), "a name in its stored state");
  }

  public BigDecimal readDecimal() {
    return new BigDecimal(new BigInteger(readBinary()), readInt());
  }

  public LocalDate readDate() {
    return LocalDate.ofEpochDay(readLong());
  }

  public Instant readInstant() {
    return Instant.ofEpochSecond(readLong(), readInt());
  }

  public LocalDateTime readDateTime() {
    return readDate().atTime(LocalTime.ofNanoOfDay(readLong()));
  }

  public Duration readDuration() {
    return Duration.ofSeconds(readLong(), readInt());
  }

  public Period readPeriod() {
    return Period.of(readInt(), readInt(), readInt());
  }

  // Each of these gives an empty container to fill. Where it can, that is the one that the
  // constructor made, which alone has the user's comparator or class.

  public <T> List<T> emptyList(@Nullable List<T> initial) {
    if (initial == null || !isRefillable(initial)) {
      return new ArrayList<>();
    }
    initial.clear();
    return initial;
  }

  public <T> Set<T> emptySet(@Nullable Set<T> initial) {
    byte order = readByte();
    if (initial == null || !isRefillable(initial) || StateOutput.orderOf(initial) != order) {
      return isSorted(order) ? new TreeSet<>() : new LinkedHashSet<>();
    }
    initial.clear();
    return initial;
  }

  public <K, V> Map<K, V> emptyMap(@Nullable Map<K, V> initial) {
    byte order = readByte();
    if (initial == null || !isRefillable(initial) || StateOutput.orderOf(initial) != order) {
      return isSorted(order) ? new TreeMap<>() : new LinkedHashMap<>();
    }
    initial.clear();
    return initial;
  }

  private static boolean isRefillable(Object container) {
    String name = container.getClass().getName();
    for (String prefix : NOT_REFILLABLE) {
      if (name.startsWith(prefix)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSorted(byte order) {
    if (order == StateOutput.OWN_ORDER) {
      throw new ValueException(
          "its state has a set or map with a comparator, which cannot be stored. Make it a field that the constructor sets, or declare toBytes and fromBytes");
    }
    return order == StateOutput.NATURAL_ORDER;
  }

  /** Fails if bytes are left over. */
  public void finish() {
    if (buffer.hasRemaining()) {
      throw damaged();
    }
  }

  private static ValueException damaged() {
    return new ValueException("its stored state is damaged");
  }
}
