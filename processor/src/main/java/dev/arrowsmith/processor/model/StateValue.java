package dev.arrowsmith.processor.model;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Locale;

/** The type of a value in an aggregate's state. */
public sealed interface StateValue {
  TypeName java();

  /** The type as the stored format names it. Checkpoints hold a hash of this text. */
  String layout();

  /** The type in which a value is saved. A variable's array may have any class behind it. */
  default TypeName saved() {
    return java();
  }

  /** A type variable. The runtime puts its SQL type in the place of its name in the layout. */
  record Any(TypeName java, String variable) implements StateValue {
    @Override
    public String layout() {
      return "any(" + variable + ")";
    }

    @Override
    public TypeName saved() {
      return ClassName.OBJECT;
    }
  }

  /** A row of the type table. */
  record Single(TypeName java, Leaf leaf) implements StateValue {
    @Override
    public String layout() {
      return leaf.storedName().toLowerCase(Locale.ROOT) + (java.isBoxedPrimitive() ? "?" : "");
    }
  }

  /** One of the optionals. */
  record Maybe(TypeName java, StandardForm form, StateValue content) implements StateValue {
    @Override
    public String layout() {
      return "optional<" + content.layout() + ">";
    }
  }

  /** A Java array. */
  record Array(TypeName java, StateValue element) implements StateValue {
    @Override
    public String layout() {
      return "array<" + element.layout() + ">";
    }

    @Override
    public TypeName saved() {
      return ArrayTypeName.of(element.saved());
    }
  }

  /** A list, set or queue of one of the {@code parts}, or a map of two. */
  record Container(TypeName java, Shape shape, List<StateValue> parts) implements StateValue {
    @Override
    public String layout() {
      return parts.stream()
          .map(StateValue::layout)
          .collect(joining(", ", shape.name().toLowerCase(Locale.ROOT) + "<", ">"));
    }
  }

  /** The interface that a container has. */
  enum Shape {
    LIST,
    SET,
    QUEUE,
    MAP
  }

  /** A record. */
  record Struct(TypeName java, List<Part> parts) implements StateValue {
    @Override
    public String layout() {
      return parts.stream()
          .map(part -> part.name() + " " + part.value().layout())
          .collect(joining(", ", "record<", ">"));
    }
  }

  /** A record's component. */
  record Part(String name, StateValue value) {}
}
