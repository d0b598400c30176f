package dev.arrowsmith.tools.input;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.runtime.Carried;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.spark.sql.types.DataType;

/**
 * A SQL type with the Java type behind it, which knows more: an enum accepts only some strings.
 *
 * @param java {@code Object} where it is not known
 * @param conversions among which are the converters that lead from one to the other
 */
public record Shape(ValueType sql, Type java, List<Executable> conversions) {
  /** The shape of the member at {@code index} of an array, map or struct. */
  public Shape member(int index) {
    Type type =
        switch (sql.kind()) {
          case ARRAY -> java;
          case MAP ->
              single() instanceof ParameterizedType map && map.getRawType() == Map.class
                  ? map.getActualTypeArguments()[index]
                  : Object.class;
          default -> fieldType(sql.members().get(index), index);
        };
    return new Shape(sql.member(index), type, conversions);
  }

  private Type fieldType(ValueType.Member field, int index) {
    Type struct = single();
    Class<?> raw = TypeUtils.getRawType(struct, Object.class);
    if (raw == null) {
      return Object.class;
    }
    Stream<Type> types;
    if (raw.isRecord()) {
      types = Stream.of(raw.getRecordComponents()).skip(index).map(RecordComponent::getGenericType);
    } else {
      Predicate<String> fits =
          name -> name.equalsIgnoreCase(field.name()) || name.equalsIgnoreCase(field.javaName());
      types =
          Stream.concat(
              Stream.of(raw.getMethods())
                  .filter(each -> each.getName().startsWith("get") && each.getParameterCount() == 0)
                  .filter(each -> fits.test(each.getName().substring(3)))
                  .map(Method::getGenericReturnType),
              Stream.of(raw.getFields())
                  .filter(each -> fits.test(each.getName()))
                  .map(Field::getGenericType));
    }
    Type declared = types.findFirst().orElse(Object.class);
    return requireNonNullElse(
        TypeUtils.unrollVariables(TypeUtils.getTypeArguments(struct, Object.class), declared),
        Object.class);
  }

  public boolean isUuid() {
    return single() == UUID.class;
  }

  /** The names of the enum's constants; none for any other type. */
  public List<String> choices() {
    return single() instanceof Class<?> type && type.isEnum()
        ? Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name()).toList()
        : List.of();
  }

  public DataType sparkType() {
    return SparkTypes.of(sql);
  }

  /** What is left inside all arrays, collections, optionals and converters. */
  private Type single() {
    return single(java);
  }

  private Type single(Type type) {
    Class<?> raw = TypeUtils.getRawType(type, Object.class);
    boolean holds =
        raw == null || raw.isArray() || raw == Carried.class || raw.getName().startsWith("java.");
    return conversions.stream()
        .filter(each -> each.getName().equals("fromSql"))
        .filter(each -> ((Method) each).getGenericReturnType().equals(type))
        .findFirst()
        .map(converter -> converter.getGenericParameterTypes()[0])
        .or(() -> holds ? element(type) : Optional.empty())
        .map(this::single)
        .orElse(type);
  }

  /** What an array, or a collection, iterator or stream, holds. */
  public static Optional<Type> element(Type type) {
    if (type instanceof Class<?> array && array.isArray()) {
      return Optional.of(array.getComponentType());
    }
    if (type instanceof GenericArrayType array) {
      return Optional.of(array.getGenericComponentType());
    }
    return type instanceof ParameterizedType generic && generic.getActualTypeArguments().length == 1
        ? Optional.of(generic.getActualTypeArguments()[0])
        : Optional.empty();
  }
}
