package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.internal.Containers;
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
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link StateOutput} has written. */
public final class StateInput {
  private final ByteBuffer buffer;
  private final @Nullable Containers containers;
  private final Map<String, AnyValue.Type> variables;
  private byte lastFlag;

  /** Fails unless {@code bytes} were written with {@code layout}. */
  public StateInput(byte[] bytes, StateLayout layout, CallSite site) {
    this(bytes, layout, site, null);
  }

  StateInput(byte[] bytes, StateLayout layout, CallSite site, @Nullable Containers containers) {
    this.containers = containers;
    this.variables = site.variables();
    buffer = ByteBuffer.wrap(bytes);
    layout.require(bytes.length < Long.BYTES ? 0 : buffer.getLong(), site);
  }

  public boolean readBoolean() {
    lastFlag = buffer.get();
    return lastFlag != 0;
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

  public UUID readUuid() {
    return new UUID(readLong(), readLong());
  }

  public BigInteger readBigInteger() {
    return new BigInteger(readBinary());
  }

  public BigDecimal readDecimal() {
    return new BigDecimal(readBigInteger(), readInt());
  }

  public LocalDate readDate() {
    return LocalDate.ofEpochDay(readLong());
  }

  public LocalTime readTime() {
    return LocalTime.ofNanoOfDay(readLong());
  }

  public Instant readInstant() {
    return Instant.ofEpochSecond(readLong(), readInt());
  }

  public LocalDateTime readDateTime() {
    return readDate().atTime(readTime());
  }

  public OffsetDateTime readOffsetDateTime() {
    return readDateTime().atOffset(ZoneOffset.ofTotalSeconds(readInt()));
  }

  public ZonedDateTime readZonedDateTime() {
    OffsetDateTime time = readOffsetDateTime();
    return ZonedDateTime.ofInstant(
        time.toLocalDateTime(), time.getOffset(), ZoneId.of(readString()));
  }

  public Duration readDuration() {
    return Duration.ofSeconds(readLong(), readInt());
  }

  public Period readPeriod() {
    return Period.of(readInt(), readInt(), readInt());
  }

  public Object readAny(String variable) {
    AnyValue.Type type = requireNonNull(variables.get(variable));
    return AnyValue.of(type, type.fromBytes(readBinary()));
  }

  // Each of these gives an empty container to fill, for a field that starts as the argument.

  public <T> List<T> emptyList(@Nullable List<T> initial) {
    return empty(initial, ArrayList::new);
  }

  public <T> Set<T> emptySet(@Nullable Set<T> initial) {
    byte order = readByte();
    Set<T> like = ofOrder(initial, order);
    return empty(
        like,
        () ->
            order == StateOutput.UNSORTED
                ? new LinkedHashSet<>()
                : new TreeSet<>(like instanceof SortedSet<T> sorted ? sorted.comparator() : null));
  }

  public <K, V> Map<K, V> emptyMap(@Nullable Map<K, V> initial) {
    byte order = readByte();
    Map<K, V> like = ofOrder(initial, order);
    return empty(
        like,
        () ->
            order == StateOutput.UNSORTED
                ? new LinkedHashMap<>()
                : new TreeMap<>(
                    like instanceof SortedMap<K, V> sorted ? sorted.comparator() : null));
  }

  public <T> Queue<T> emptyQueue(@Nullable Queue<T> initial) {
    byte order = readByte();
    Queue<T> like = ofOrder(initial, order);
    return empty(
        like,
        () ->
            order == StateOutput.UNSORTED
                ? new ArrayDeque<>()
                : new PriorityQueue<>(
                    like instanceof PriorityQueue<T> heap ? heap.comparator() : null));
  }

  private <C> C empty(@Nullable C initial, Supplier<C> plain) {
    return initial == null || containers == null
        ? plain.get()
        : containers.empty(initial, lastFlag == StateOutput.APART, plain);
  }

  /** Returns {@code initial} if it is ordered as the stored container was. */
  private static <C> @Nullable C ofOrder(@Nullable C initial, byte order) {
    if (initial != null && StateOutput.orderOf(initial) == order) {
      return initial;
    } else if (order == StateOutput.OWN_ORDER) {
      throw new ValueException(
          "its state has a set, map or queue with a comparator, which cannot be stored. Make it a field that the constructor sets, or declare toBytes and fromBytes");
    }
    return null;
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
