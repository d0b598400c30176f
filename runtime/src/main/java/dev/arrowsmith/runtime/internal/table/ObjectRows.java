package dev.arrowsmith.runtime.internal.table;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.internal.type.Storage;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.runtime.spi.Variants;
import dev.arrowsmith.runtime.spi.VectorWriter;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the {@code Object[]} rows of a dynamic schema as it hands their values to a destination.
 */
public final class ObjectRows {
  private static final List<Class<?>> INTEGERS =
      List.of(Byte.class, Short.class, Integer.class, Long.class);

  /**
   * The places in a row or a nested value. Each {@code member} of its type has one at position 0,
   * or in an array or a map one for each element.
   */
  public interface Cells {
    /** Takes null, or a value of the Java class of the type's storage. */
    void set(int member, int position, ValueType type, @Nullable Object value);

    /** Takes a nested value with {@code size} positions, which {@code fill} gives their values. */
    void nest(int member, int position, ValueType type, int size, Consumer<Cells> fill);
  }

  private final ResultLimits limits;

  public ObjectRows(ResultLimits limits) {
    this.limits = limits;
  }

  public void store(@Nullable Object[] row, ValueType schema, Cells out) {
    if (row.length != schema.members().size()) {
      throw new ValueException(
          "a row has %s values, but the schema is %s"
              .formatted(row.length, TableSignature.describe(schema)));
    }
    for (int i = 0; i < row.length; i++) {
      try {
        store(row[i], schema.member(i), out, i, 0);
      } catch (ValueException refused) {
        throw refused.inColumn(schema.members().get(i).name());
      }
    }
  }

  /** Returns what was stored for a leaf, and a nested value as it is. */
  private @Nullable Object store(
      @Nullable Object given, ValueType type, Cells out, int member, int position) {
    Object value = plain(given);
    if (value == null || !type.kind().storage.isNested()) {
      Object stored = value == null ? null : leaf(value, type);
      out.set(member, position, type, stored);
      return stored;
    } else if (type.kind() == Kind.ARRAY) {
      Object[] elements = elements(value, type);
      out.nest(
          member, position, type, elements.length, cells -> storeElements(elements, type, cells));
    } else if (type.kind() == Kind.MAP) {
      List<Map.Entry<?, ?>> entries =
          List.copyOf(((Map<?, ?>) as(Map.class, value, type)).entrySet());
      out.nest(member, position, type, entries.size(), cells -> storeEntries(entries, type, cells));
    } else {
      out.nest(
          member, position, type, 1, cells -> store(as(Object[].class, value, type), type, cells));
    }
    return value;
  }

  /** What a class of the JDK that stands for another is stored as. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Optional<?> optional) {
      return plain(optional.orElse(null));
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    } else if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : null;
    } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Instant.from((TemporalAccessor) value);
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    }
    return value instanceof UUID ? value.toString() : value;
  }

  private void storeElements(Object[] elements, ValueType type, Cells out) {
    for (int i = 0; i < elements.length; i++) {
      store(elements[i], type.member(0), out, 0, i);
    }
  }

  private void storeEntries(List<Map.Entry<?, ?>> entries, ValueType type, Cells out) {
    Set<Object> seen = new HashSet<>();
    for (int i = 0; i < entries.size(); i++) {
      Values.newKey(seen, store(entries.get(i).getKey(), type.member(0), out, 0, i));
      store(entries.get(i).getValue(), type.member(1), out, 1, i);
    }
  }

  private @Nullable Object leaf(Object value, ValueType type) {
    Kind kind = type.kind();
    if (kind.time != null) {
      Long stored = kind.time.stored(as(kind.javaClass(), value, type), limits);
      return stored != null && kind.storage == Storage.INT ? (Object) stored.intValue() : stored;
    }
    return switch (kind.storage) {
      case BOOLEAN, BYTE, FLOAT, BINARY -> as(kind.javaClass(), value, type);
      case SHORT -> (Object) integer(Short.class, value, type).shortValue();
      case INT -> (Object) integer(Integer.class, value, type).intValue();
      case LONG -> (Object) integer(Long.class, value, type).longValue();
      case DOUBLE ->
          value instanceof Float narrow ? Double.valueOf(narrow) : as(Double.class, value, type);
      case TEXT ->
          value instanceof Enum<?> constant
              ? constant.name()
              : as(CharSequence.class, value, type).toString();
      case VARIANT -> as(Variants.JAVA_CLASS, value, type);
      case DECIMAL -> limits.fit(as(BigDecimal.class, value, type), type.precision(), type.scale());
      case ARRAY, MAP, STRUCT, ANY -> throw new IllegalArgumentException(type + " is no leaf");
    };
  }

  private static <T> T as(Class<T> wanted, Object value, ValueType type) {
    if (!wanted.isInstance(value)) {
      throw new ValueException(
          "a %s stands where %s needs a %s"
              .formatted(value.getClass().getTypeName(), type, wanted.getSimpleName()),
          value);
    }
    return wanted.cast(value);
  }

  private static Number integer(Class<? extends Number> widest, Object value, ValueType type) {
    int rank = INTEGERS.indexOf(value.getClass());
    return rank >= 0 && rank < INTEGERS.indexOf(widest) ? (Number) value : as(widest, value, type);
  }

  private static Object[] elements(Object value, ValueType type) {
    return value.getClass().isArray()
        ? IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toArray()
        : as(Collection.class, value, type).toArray();
  }

  /** The cells of the nested value in {@code out} whose members start at {@code first}. */
  public record VectorCells(VectorWriter out, int first) implements Cells {
    @Override
    public void set(int member, int position, ValueType type, @Nullable Object value) {
      VectorWriter to = out.child(member);
      int row = first + position;
      if (value == null) {
        to.setNull(row);
        return;
      }
      switch (type.kind().storage) {
        case BOOLEAN -> to.setBoolean(row, (Boolean) value);
        case BYTE -> to.setByte(row, (Byte) value);
        case SHORT -> to.setShort(row, (Short) value);
        case INT -> to.setInt(row, (Integer) value);
        case LONG -> to.setLong(row, (Long) value);
        case FLOAT -> to.setFloat(row, (Float) value);
        case DOUBLE -> to.setDouble(row, (Double) value);
        case TEXT -> to.setString(row, (String) value);
        case BINARY -> to.setBinary(row, (byte[]) value);
        case VARIANT -> Variants.set(to, row, value);
        case DECIMAL -> to.setDecimal(row, (BigDecimal) value);
        case ARRAY, MAP, STRUCT, ANY -> throw new IllegalArgumentException(type + " is no leaf");
      }
    }

    @Override
    public void nest(int member, int position, ValueType type, int size, Consumer<Cells> fill) {
      VectorWriter to = out.child(member);
      int row = first + position;
      fill.accept(new VectorCells(to, to.kind == Kind.STRUCT ? row : to.startElements(row, size)));
    }
  }
}
