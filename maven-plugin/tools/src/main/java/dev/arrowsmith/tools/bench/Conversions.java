package dev.arrowsmith.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.Utf8View;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.tools.input.Shape;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** What a plain UDF's author writes by hand: from Spark's objects to the method's, and back. */
final class Conversions {
  private static final Conversion NONE = value -> value;
  private static final Set<Class<?>> AS_THEY_ARE =
      Kind.leaves().map(Kind::javaClass).collect(Collectors.toSet());

  /** The classes of the JDK that stand for another. */
  private static final Map<Class<?>, Form> FORMS =
      Map.of(
          UUID.class,
          new Form(text -> UUID.fromString((String) text), Object::toString),
          BigInteger.class,
          new Form(n -> ((BigDecimal) n).toBigInteger(), n -> new BigDecimal((BigInteger) n)),
          ZonedDateTime.class,
          new Form(at -> ((Instant) at).atZone(ZoneId.systemDefault()), Conversions::instant),
          OffsetDateTime.class,
          new Form(
              at -> OffsetDateTime.ofInstant((Instant) at, ZoneId.systemDefault()),
              Conversions::instant),
          OptionalInt.class,
          new Form(
              orElse(n -> OptionalInt.of((Integer) n), OptionalInt.empty()),
              n -> ((OptionalInt) n).isEmpty() ? null : ((OptionalInt) n).getAsInt()),
          OptionalLong.class,
          new Form(
              orElse(n -> OptionalLong.of((Long) n), OptionalLong.empty()),
              n -> ((OptionalLong) n).isEmpty() ? null : ((OptionalLong) n).getAsLong()),
          OptionalDouble.class,
          new Form(
              orElse(n -> OptionalDouble.of((Double) n), OptionalDouble.empty()),
              n -> ((OptionalDouble) n).isEmpty() ? null : ((OptionalDouble) n).getAsDouble()));

  private record Form(Conversion reader, Conversion writer) {}

  private Conversions() {}

  private static Object instant(Object zoned) {
    return Instant.from((TemporalAccessor) zoned);
  }

  private static Conversion orElse(Conversion present, Object empty) {
    return new Conversion() {
      @Override
      public @Nullable Object convert(Object value) throws Throwable {
        return present.convert(value);
      }

      @Override
      public @Nullable Object orNull(@Nullable Object value) throws Throwable {
        return value == null ? empty : convert(value);
      }
    };
  }

  @FunctionalInterface
  private interface Conversion {
    @Nullable Object convert(Object value) throws Throwable;

    default @Nullable Object orNull(@Nullable Object value) throws Throwable {
      return value == null ? null : convert(value);
    }
  }

  static MethodHandle handle(Method method) throws IllegalAccessException {
    method.setAccessible(true);
    return MethodHandles.lookup().unreflect(method).asFixedArity();
  }

  static Object newInstance(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** A record's constructor, which takes the components as one array. */
  static MethodHandle constructor(Class<?> record) throws ReflectiveOperationException {
    Class<?>[] types =
        Stream.of(record.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    return MethodHandles.privateLookupIn(record, MethodHandles.lookup())
        .findConstructor(record, MethodType.methodType(void.class, types))
        .asFixedArity()
        .asSpreader(Object[].class, types.length);
  }

  static MethodHandle fromSpark(MethodHandle call, int position, Type type)
      throws ReflectiveOperationException {
    return needsNone(type)
        ? call
        : MethodHandles.filterArguments(call, position, bound(reader(type)));
  }

  static MethodHandle toSpark(MethodHandle call, Type type) throws ReflectiveOperationException {
    return needsNone(type) ? call : MethodHandles.filterReturnValue(call, bound(writer(type)));
  }

  /** The constant as the method takes it, which may be an object built from it. */
  static @Nullable Object constant(@Nullable Object value, Type type) throws Throwable {
    Class<?> wanted = raw(type);
    if (value == null
        || needsNone(type)
        || wanted.isEnum()
        || FORMS.containsKey(wanted)
        || wanted == Optional.class
        || !isLeaf(value)) {
      return reader(type).orNull(value);
    }
    List<Executable> factories =
        Stream.concat(
                Stream.<Executable>of(wanted.getDeclaredConstructors()),
                Stream.of(wanted.getDeclaredMethods())
                    .filter(
                        m -> Modifier.isStatic(m.getModifiers()) && m.getReturnType() == wanted))
            .filter(f -> !Modifier.isPrivate(f.getModifiers()) && f.getParameterCount() == 1)
            .filter(
                f ->
                    MethodType.methodType(f.getParameterTypes()[0])
                        .wrap()
                        .returnType()
                        .isInstance(value))
            .filter(Executable::trySetAccessible)
            .toList();
    if (factories.size() != 1) {
      throw new NoPlainForm("its constant can be built in " + factories.size() + " ways");
    }
    return factories.get(0) instanceof Method factory
        ? factory.invoke(null, value)
        : ((Constructor<?>) factories.get(0)).newInstance(value);
  }

  private static Conversion reader(Type type) throws ReflectiveOperationException {
    Class<?> raw = raw(type);
    if (needsNone(type)) {
      return NONE;
    } else if (FORMS.containsKey(raw)) {
      return FORMS.get(raw).reader();
    } else if (raw == Optional.class) {
      Conversion content = reader(element(type));
      return orElse(value -> Optional.ofNullable(content.convert(value)), Optional.empty());
    } else if (raw == Set.class) {
      Conversion list = reader(TypeUtils.parameterize(List.class, element(type)));
      return seq -> new LinkedHashSet<>((List<?>) requireNonNull(list.convert(seq)));
    } else if (raw == Utf8View.class) {
      return text -> Utf8View.of((String) text);
    } else if (raw == Variant.class) {
      return stored ->
          new Variant(((VariantVal) stored).getValue(), ((VariantVal) stored).getMetadata());
    } else if (raw.isEnum()) {
      Map<String, Object> constants = new HashMap<>();
      Stream.of(raw.getEnumConstants()).forEach(c -> constants.put(((Enum<?>) c).name(), c));
      return name -> requireNonNull(constants.get(name));
    } else if (isPlainRecord(type)) {
      return recordReader(raw);
    } else if (raw == Map.class) {
      Type[] parts = ((ParameterizedType) type).getActualTypeArguments();
      Conversion entries = entries(reader(parts[0]), reader(parts[1]));
      return map -> entries.convert(CollectionConverters.asJava((scala.collection.Map<?, ?>) map));
    }
    Conversion element = reader(element(type));
    return raw.isArray()
        ? seq -> array((scala.collection.Seq<?>) seq, raw.getComponentType(), element)
        : seq ->
            list(CollectionConverters.asJava((scala.collection.Seq<?>) seq).iterator(), element);
  }

  private static Conversion recordReader(Class<?> record) throws ReflectiveOperationException {
    RecordComponent[] components = record.getRecordComponents();
    List<Conversion> fields = new ArrayList<>();
    for (RecordComponent component : components) {
      fields.add(reader(component.getGenericType()));
    }
    MethodHandle create = constructor(record);
    return row -> {
      @Nullable Object[] values = new Object[components.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = fields.get(i).orNull(((Row) row).get(i));
      }
      return create.invoke(values);
    };
  }

  private static Conversion writer(Type type) throws ReflectiveOperationException {
    Class<?> raw = raw(type);
    if (needsNone(type)) {
      return NONE;
    } else if (raw == Variant.class) {
      return value -> new VariantVal(((Variant) value).getValue(), ((Variant) value).getMetadata());
    } else if (FORMS.containsKey(raw)) {
      return FORMS.get(raw).writer();
    } else if (raw == Optional.class) {
      Conversion content = writer(element(type));
      return optional -> content.orNull(((Optional<?>) optional).orElse(null));
    } else if (raw.isEnum()) {
      return constant -> ((Enum<?>) constant).name();
    } else if (isPlainRecord(type)) {
      List<MethodHandle> fields = new ArrayList<>();
      for (RecordComponent component : raw.getRecordComponents()) {
        MethodHandle accessor =
            handle(component.getAccessor()).asType(MethodType.genericMethodType(1));
        fields.add(toSpark(accessor, component.getGenericType()));
      }
      return record -> {
        Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = fields.get(i).invokeExact(record);
        }
        return RowFactory.create(values);
      };
    } else if (raw == Map.class) {
      Type[] parts = ((ParameterizedType) type).getActualTypeArguments();
      return entries(writer(parts[0]), writer(parts[1]));
    }
    Conversion element = writer(element(type));
    if ((raw.isArray() || raw == List.class) && needsNone(element(type))) {
      return NONE;
    }
    return many -> list(iterator(many), element);
  }

  private static Iterator<?> iterator(Object many) {
    if (many instanceof Stream<?> stream) {
      try (stream) {
        return stream.toList().iterator();
      }
    }
    if (many instanceof Object[] array) {
      return Arrays.asList(array).iterator();
    }
    return many instanceof Iterable<?> items ? items.iterator() : (Iterator<?>) many;
  }

  private static Conversion entries(Conversion key, Conversion value) {
    return map -> {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
        converted.put(key.orNull(entry.getKey()), value.orNull(entry.getValue()));
      }
      return converted;
    };
  }

  private static List<?> list(Iterator<?> items, Conversion element) throws Throwable {
    List<@Nullable Object> converted = new ArrayList<>();
    while (items.hasNext()) {
      converted.add(element.orNull(items.next()));
    }
    return converted;
  }

  /** Reflection on each element would make the baseline slower than it need be. */
  private static Object array(scala.collection.Seq<?> items, Class<?> type, Conversion element)
      throws Throwable {
    Object array = Array.newInstance(type, items.size());
    scala.collection.Iterator<?> source = items.iterator();
    for (int i = 0; source.hasNext(); i++) {
      if (array instanceof Object[] objects) {
        objects[i] = element.orNull(source.next());
      } else if (array instanceof double[] doubles) {
        doubles[i] = (Double) source.next();
      } else if (array instanceof float[] floats) {
        floats[i] = (Float) source.next();
      } else if (array instanceof long[] longs) {
        longs[i] = (Long) source.next();
      } else if (array instanceof int[] ints) {
        ints[i] = (Integer) source.next();
      } else if (array instanceof short[] shorts) {
        shorts[i] = (Short) source.next();
      } else {
        ((boolean[]) array)[i] = (Boolean) source.next();
      }
    }
    return array;
  }

  private static MethodHandle bound(Conversion conversion) throws ReflectiveOperationException {
    return MethodHandles.lookup()
        .findVirtual(Conversion.class, "orNull", MethodType.genericMethodType(1))
        .bindTo(conversion);
  }

  private static boolean needsNone(Type type) {
    return type instanceof TypeVariable
        || raw(type).isPrimitive()
        || AS_THEY_ARE.contains(raw(type));
  }

  /** A generic record's components are passed on as they are, so they must need nothing more. */
  private static boolean isPlainRecord(Type type) {
    if (type instanceof ParameterizedType generic
        && raw(type).isRecord()
        && !Stream.of(generic.getActualTypeArguments()).allMatch(Conversions::needsNone)) {
      throw new NoPlainForm("it uses the generic record " + raw(type).getSimpleName());
    }
    return raw(type).isRecord();
  }

  private static boolean isLeaf(Object value) {
    return AS_THEY_ARE.contains(value.getClass());
  }

  private static Type element(Type type) {
    return Shape.element(type)
        .orElseThrow(() -> new NoPlainForm("it uses " + raw(type).getSimpleName()));
  }

  private static Class<?> raw(Type type) {
    if (type instanceof ParameterizedType generic) {
      return (Class<?>) generic.getRawType();
    }
    if (type instanceof TypeVariable<?> variable) {
      return raw(variable.getBounds()[0]);
    }
    if (type instanceof GenericArrayType array) {
      return raw(array.getGenericComponentType()).arrayType();
    }
    return type instanceof Class<?> plain ? plain : Object.class;
  }
}
