package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Java type together with the SQL type that it stands for. */
public sealed interface ValueModel {
  TypeName java();

  ValueType sql();

  /** What is left after all converters. */
  default ValueModel unconverted() {
    return this instanceof ConvertedValue converted ? converted.stored().unconverted() : this;
  }

  /** An expression for what NULL arrives as, if that is not null. */
  default Optional<CodeBlock> empty() {
    return Optional.empty();
  }

  /** This value, and all that it is made of. */
  default Stream<ValueModel> withParts() {
    Stream<ValueModel> parts = Stream.empty();
    if (this instanceof ConvertedValue converted) {
      parts = Stream.of(converted.stored());
    } else if (this instanceof ListValue list) {
      parts = Stream.of(list.element());
    } else if (this instanceof MapValue map) {
      parts = Stream.of(map.key(), map.value());
    } else if (this instanceof RecordValue record) {
      parts = record.components().stream().map(Component::value);
    }
    return Stream.concat(Stream.of(this), parts.flatMap(ValueModel::withParts));
  }

  /** Whether reading it takes the session's time zone. */
  default boolean needsZone() {
    return withParts()
        .anyMatch(part -> part instanceof ConvertedValue step && step.conversion().needsZone());
  }

  default boolean isBean() {
    return this instanceof RecordValue record && record.bean().isPresent();
  }

  /** A row of the type table. */
  record LeafValue(TypeName java, ValueType sql, Leaf leaf) implements ValueModel {}

  /** A Java array, {@code List}, {@code Set} or {@code Collection}. */
  record ListValue(TypeName java, ValueModel element) implements ValueModel {
    @Override
    public ValueType sql() {
      return ValueType.array(element.sql());
    }

    public boolean isArray() {
      return java instanceof ArrayTypeName;
    }

    public boolean isSet() {
      return java instanceof ParameterizedTypeName named
          && named.rawType().simpleName().equals("Set");
    }
  }

  /** A {@code Map}. */
  record MapValue(TypeName java, ValueModel key, ValueModel value) implements ValueModel {
    @Override
    public ValueType sql() {
      return ValueType.map(key.sql(), value.sql());
    }
  }

  /** A type that stands for the {@code stored} one, in the direction in which it is used. */
  record ConvertedValue(
      TypeName java, ValueModel stored, Conversion conversion, Optional<CodeBlock> empty)
      implements ValueModel {
    @Override
    public ValueType sql() {
      return stored.sql();
    }
  }

  /** A record or a bean. */
  record RecordValue(TypeName java, List<Component> components, Optional<Bean> bean)
      implements ValueModel {
    @Override
    public ValueType sql() {
      return ValueType.struct(
          components.stream()
              .map(
                  part ->
                      new ValueType.Member(part.sqlName(), part.otherName(), part.value().sql()))
              .toList());
    }
  }

  /**
   * What a bean has that a record has not.
   *
   * @param taken the Java names of the components that its constructor takes
   * @param members the constructor and setters of an argument, or the getters of a result
   */
  record Bean(List<String> taken, List<JavaMember> members) {}

  /**
   * A record's component or a bean's property.
   *
   * @param otherName what an incoming field may be called instead of {@code sqlName}
   * @param member the name of the method or field through which it is reached
   */
  record Component(
      String sqlName,
      String otherName,
      String javaName,
      ValueModel value,
      Access access,
      String member) {}

  /** How generated code reaches a component. */
  enum Access {
    GETTER,
    THROWING_GETTER,
    CONSTRUCTOR,
    SETTER,
    FLUENT_SETTER,
    FIELD
  }
}
