package dev.arrowsmith.tools.input;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;

/**
 * A SQL type with the Java type behind it, which knows more: an enum accepts only some strings.
 *
 * @param java {@code Object} where it is not known
 */
public record Shape(ValueType sql, Type java) {
  /** The shape of the member at {@code index} of an array, map or struct. */
  public Shape member(int index) {
    Type type =
        switch (sql.kind()) {
          case ARRAY -> element(java).orElse(Object.class);
          case MAP ->
              single() instanceof ParameterizedType map && map.getRawType() == Map.class
                  ? map.getActualTypeArguments()[index]
                  : Object.class;
          default ->
              single() instanceof Class<?> record
                      && record.isRecord()
                      && record.getRecordComponents().length == sql.members().size()
                  ? record.getRecordComponents()[index].getGenericType()
                  : Object.class;
        };
    return new Shape(sql.member(index), type);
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

  /** Varargs, a whole group and a table hold many values of the SQL type. */
  private Type single() {
    Type type = java;
    while (element(type).isPresent()) {
      type = element(type).orElseThrow();
    }
    return type;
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
