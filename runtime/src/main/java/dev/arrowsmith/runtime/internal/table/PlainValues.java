package dev.arrowsmith.runtime.internal.table;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the {@code Object[]} rows of a dynamic schema, and brings each value to one plain form:
 * the box of what is stored, a {@code String}, {@code byte[]} or {@code BigDecimal}, or an {@code
 * Object[]} of a struct's fields, an array's elements, or a map's keys and its values.
 */
public final class PlainValues {
  private static final List<Class<?>> INTEGERS =
      List.of(Byte.class, Short.class, Integer.class, Long.class);

  private PlainValues() {}

  public static @Nullable Object[] ofRow(
      @Nullable Object[] row, ValueType schema, ResultLimits limits) {
    if (row.length != schema.members().size()) {
      throw new ValueException(
          "a row has %s values, but the schema is %s"
              .formatted(row.length, TableSignature.describe(schema)));
    }
    @Nullable Object[] plain = new Object[row.length];
    for (int i = 0; i < row.length; i++) {
      Member column = schema.members().get(i);
      try {
        plain[i] = of(row[i], column.type(), limits);
      } catch (ValueException refused) {
        throw inColumn(column.name(), refused);
      }
    }
    return plain;
  }

  /** The same refusal, naming its column. */
  public static ValueException inColumn(String column, ValueException refused) {
    return new ValueException(
        "in the column " + column + ", " + refused.getMessage(), refused.value());
  }

  private static @Nullable Object of(@Nullable Object value, ValueType type, ResultLimits limits) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> as(Boolean.class, value, type);
      case TINYINT -> as(Byte.class, value, type);
      case SMALLINT -> (Object) integer(Short.class, value, type).shortValue();
      case INT -> (Object) integer(Integer.class, value, type).intValue();
      case BIGINT -> (Object) integer(Long.class, value, type).longValue();
      case FLOAT -> as(Float.class, value, type);
      case DOUBLE ->
          value instanceof Float narrow ? Double.valueOf(narrow) : as(Double.class, value, type);
      case STRING, LARGE_STRING ->
          value instanceof Enum<?> constant
              ? constant.name()
              : as(CharSequence.class, value, type).toString();
      case BINARY, LARGE_BINARY -> as(byte[].class, value, type);
      case DECIMAL -> limits.fit(as(BigDecimal.class, value, type), type.precision(), type.scale());
      case DATE -> stored(limits.fit(as(LocalDate.class, value, type)), Values::stored);
      case TIMESTAMP -> stored(limits.fit(as(Instant.class, value, type)), Values::stored);
      case TIMESTAMP_NTZ ->
          stored(limits.fit(as(LocalDateTime.class, value, type)), Values::stored);
      case DAY_TIME_INTERVAL -> stored(limits.fit(as(Duration.class, value, type)), Values::stored);
      case YEAR_MONTH_INTERVAL -> stored(limits.fit(as(Period.class, value, type)), Values::stored);
      case ARRAY ->
          elements(value, type).map(element -> of(element, type.member(0), limits)).toArray();
      case MAP -> entries(as(Map.class, value, type), type, limits);
      case STRUCT -> ofRow(as(Object[].class, value, type), type, limits);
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

  private static <T> @Nullable Object stored(@Nullable T time, Function<T, Object> toNumber) {
    return time == null ? null : toNumber.apply(time);
  }

  private static Stream<?> elements(Object value, ValueType type) {
    return value.getClass().isArray()
        ? IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i))
        : ((List<?>) as(List.class, value, type)).stream();
  }

  private static Object[] entries(Map<?, ?> map, ValueType type, ResultLimits limits) {
    Set<Object> seen = new HashSet<>();
    List<Object> keys = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      keys.add(Values.newKey(seen, of(entry.getKey(), type.member(0), limits)));
      values.add(of(entry.getValue(), type.member(1), limits));
    }
    return new Object[] {keys.toArray(), values.toArray()};
  }

  /** Copies a value out of Arrow. */
  public static @Nullable Object read(VectorReader in, int row, ValueType type) {
    if (in.isNull(row)) {
      return null;
    }
    return switch (type.kind()) {
      case DATE -> (Object) in.getInt(row);
      case TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL -> (Object) in.getLong(row);
      case ARRAY -> readPart(in, row, type, 0);
      case MAP -> new Object[] {readPart(in, row, type, 0), readPart(in, row, type, 1)};
      case STRUCT ->
          IntStream.range(0, type.members().size())
              .mapToObj(i -> read(in.child(i), row, type.member(i)))
              .toArray();
      default -> in.describe(row);
    };
  }

  private static Object[] readPart(VectorReader in, int row, ValueType type, int part) {
    return IntStream.range(in.start(row), in.start(row) + in.size(row))
        .mapToObj(i -> read(in.child(part), i, type.member(part)))
        .toArray();
  }

  /** Copies a value into Arrow. */
  public static void write(VectorWriter out, int row, @Nullable Object value) {
    if (value == null) {
      out.setNull(row);
      return;
    }
    switch (out.kind) {
      case BOOLEAN -> out.setBoolean(row, (Boolean) value);
      case TINYINT -> out.setByte(row, (Byte) value);
      case SMALLINT -> out.setShort(row, (Short) value);
      case INT, DATE, YEAR_MONTH_INTERVAL -> out.setInt(row, (Integer) value);
      case BIGINT, TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL -> out.setLong(row, (Long) value);
      case FLOAT -> out.setFloat(row, (Float) value);
      case DOUBLE -> out.setDouble(row, (Double) value);
      case STRING, LARGE_STRING -> out.setString(row, (String) value);
      case BINARY, LARGE_BINARY -> out.setBinary(row, (byte[]) value);
      case DECIMAL -> out.setDecimal(row, (BigDecimal) value);
      case ARRAY, MAP, STRUCT -> writeMembers(out, row, (Object[]) value);
    }
  }

  private static void writeMembers(VectorWriter out, int row, Object[] members) {
    if (out.kind == Kind.STRUCT) {
      for (int i = 0; i < members.length; i++) {
        write(out.child(i), row, members[i]);
      }
      return;
    }
    Object[] parts = out.kind == Kind.MAP ? members : new Object[] {members};
    int start = out.startElements(row, ((Object[]) parts[0]).length);
    for (int part = 0; part < parts.length; part++) {
      Object[] elements = (Object[]) parts[part];
      for (int i = 0; i < elements.length; i++) {
        write(out.child(part), start + i, elements[i]);
      }
    }
  }
}
