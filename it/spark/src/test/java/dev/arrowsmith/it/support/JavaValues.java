package dev.arrowsmith.it.support;

import dev.arrowsmith.runtime.Utf8View;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.unsafe.types.VariantVal;

/** Makes Java values of any type in the table, and the rows that Spark holds for them. */
public final class JavaValues {
  // Parquet's INT96 timestamps and Spark's rebasing cover the years 1 to 9999.
  private static final long FIRST_MICROS = -62_135_596_800_000_000L;
  private static final long LAST_MICROS = 253_402_300_799_999_999L;

  private JavaValues() {}

  /** Values of {@code type}. {@code name} is that of the record component they are for, if any. */
  public static Arbitrary<Object> of(Type type, String name, Map<Type, Type> variables) {
    Type resolved = variables.getOrDefault(type, type);
    Arbitrary<Object> values = present(resolved, name).map(Object.class::cast);
    return resolved instanceof Class<?> plain && plain.isPrimitive()
        ? values
        : values.injectNull(0.15);
  }

  private static Arbitrary<?> present(Type type, String name) {
    Class<?> raw =
        (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    Type[] arguments =
        type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
    Arbitrary<Long> micros = Arbitraries.longs().between(FIRST_MICROS, LAST_MICROS);
    Arbitrary<Instant> instants = micros.map(m -> Instant.EPOCH.plus(m, ChronoUnit.MICROS));
    if (raw.isRecord()) {
      return records(raw, arguments);
    } else if (raw.isArray()) {
      return of(raw.getComponentType(), null, Map.of())
          .list()
          .ofMaxSize(4)
          .map(list -> toArray(list, raw));
    } else if (raw == List.class) {
      return of(arguments[0], null, Map.of()).list().ofMaxSize(3);
    } else if (raw == Map.class) {
      return Arbitraries.maps(present(arguments[0], null), of(arguments[1], null, Map.of()))
          .ofMaxSize(3);
    } else if (raw == String.class || raw == Utf8View.class) {
      Arbitrary<String> text =
          Arbitraries.of("a", "Z", " ", "é", "я", "😀", "\0", "0123456789")
              .list()
              .ofMaxSize(6)
              .map(parts -> String.join("", parts));
      return raw == String.class ? text : text.map(Utf8View::of);
    } else if (raw == BigDecimal.class) {
      DecimalType decimal = "price".equals(name) ? new DecimalType(7, 2) : new DecimalType(38, 10);
      BigInteger most = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
      return Arbitraries.bigIntegers()
          .between(most.negate(), most)
          .map(n -> new BigDecimal(n, decimal.scale()));
    }
    Map<Class<?>, Arbitrary<?>> special =
        Map.of(
            double.class,
                Arbitraries.longs()
                    .map(Double::longBitsToDouble)
                    .filter(d -> !d.isNaN())
                    .edgeCases(e -> e.add(Double.NaN, Double.NEGATIVE_INFINITY, -0.0)),
            LocalDate.class, instants.map(instant -> LocalDate.ofInstant(instant, ZoneOffset.UTC)),
            Instant.class, instants,
            LocalDateTime.class,
                instants.map(instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC)),
            Duration.class, Arbitraries.longs().map(m -> Duration.of(m, ChronoUnit.MICROS)),
            Period.class,
                Arbitraries.integers().map(months -> Period.ofMonths(months).normalized()));
    return special.containsKey(raw) ? special.get(raw) : Arbitraries.defaultFor(raw);
  }

  private static Arbitrary<?> records(Class<?> type, Type[] arguments) {
    Map<Type, Type> variables = new HashMap<>();
    TypeVariable<?>[] names = type.getTypeParameters();
    IntStream.range(0, names.length).forEach(i -> variables.put(names[i], arguments[i]));
    List<Arbitrary<Object>> parts =
        Stream.of(type.getRecordComponents())
            .map(part -> of(part.getGenericType(), part.getName(), variables))
            .toList();
    return Combinators.combine(parts)
        .as(
            values ->
                unchecked(
                    () -> opened(type.getDeclaredConstructors()[0]).newInstance(values.toArray())));
  }

  public static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }

  private static Object toArray(List<Object> values, Class<?> type) {
    Object array = Array.newInstance(type.getComponentType(), values.size());
    IntStream.range(0, values.size()).forEach(i -> Array.set(array, i, values.get(i)));
    return array;
  }

  /** The value as a field of a {@code Row}. A {@code Supplier} stands for what it supplies. */
  public static Object external(Object value) {
    if (value instanceof Record) {
      return RowFactory.create(
          Stream.of(value.getClass().getRecordComponents())
              .map(part -> external(unchecked(() -> opened(part.getAccessor()).invoke(value))))
              .toArray());
    } else if (value instanceof Variant variant) {
      return new VariantVal(variant.getValue(), variant.getMetadata());
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.forEach((key, mapped) -> entries.put(external(key), external(mapped)));
      return scala.jdk.javaapi.CollectionConverters.asScala(entries);
    } else if (value instanceof Supplier<?> standIn) {
      return external(standIn.get());
    } else if (value instanceof Optional<?> optional) {
      return external(optional.orElse(null));
    } else if (value instanceof ZonedDateTime zoned) {
      return zoned.toInstant();
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof Collection<?> list) {
      return scala.jdk.javaapi.CollectionConverters.asScala(
          list.stream().map(JavaValues::external).toList());
    } else if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
      return external(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }
    return value instanceof Enum<?> || value instanceof Utf8View || value instanceof UUID
        ? value.toString()
        : value;
  }

  public static Object unchecked(Callable<?> reflective) {
    try {
      return reflective.call();
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }
}
