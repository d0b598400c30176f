package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.Kinds;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the SQL type of an Arrow vector parameter. */
final class VectorTypes {
  private static final Set<String> GENERAL =
      Set.of("org.apache.arrow.vector.FieldVector", "org.apache.arrow.vector.ValueVector");

  private VectorTypes() {}

  static boolean isVector(TypeMirror type, Context context) {
    return context.isA(type, "org.apache.arrow.vector.ValueVector");
  }

  /** The type that the vector class and the {@code @SqlType} of {@code annotated} give together. */
  static Optional<ValueType> map(
      Context context, Element site, Element annotated, TypeMirror vector) {
    Reporter reporter = context.reporter();
    int errors = reporter.count();
    Optional<ValueType> declared = Annotations.sqlType(annotated, annotated, reporter);
    String className = Context.className(vector);
    String simpleName = className.substring(className.lastIndexOf('.') + 1);
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(each -> each != Kind.ANY)
            .filter(candidate -> Kinds.vector(candidate).canonicalName().equals(className))
            .findFirst()
            .orElse(null);
    if (kind == null && !GENERAL.contains(className)) {
      String known =
          Arrays.stream(Kind.values())
              .filter(each -> each != Kind.ANY)
              .map(k -> Kinds.vector(k).simpleName())
              .distinct()
              .collect(joining(", "));
      reporter.error(site, Message.UNSUPPORTED_VECTOR, simpleName, known);
    } else if (kind != null
        && declared.isPresent()
        && declared.get().layout().kind() != kind.inSql()) {
      reporter.error(
          annotated, SqlType.class, Message.SQL_TYPE_MISMATCH, declared.get(), simpleName);
    } else if (kind != null && kind.isComplete()) {
      declared = Optional.of(ValueType.of(kind));
    } else if (declared.isEmpty() && reporter.count() == errors) {
      declared = kind == null ? variable(context, site) : Optional.empty();
      if (declared.isEmpty()) {
        reporter.error(site, Message.VECTOR_NEEDS_TYPE, simpleName, example(kind));
      }
    }
    return reporter.count() > errors ? Optional.empty() : declared;
  }

  /**
   * Each untyped argument has a variable of its own, and the {@code @Out} vector the first one's.
   */
  private static Optional<ValueType> variable(Context context, Element parameter) {
    List<? extends VariableElement> untyped =
        ((ExecutableElement) requireNonNull(parameter.getEnclosingElement()))
            .getParameters().stream()
                .filter(each -> GENERAL.contains(Context.className(context.argumentType(each))))
                .filter(
                    each ->
                        each.getAnnotation(SqlType.class) == null
                            && each.getAnnotation(Out.class) == null)
                .toList();
    int number = untyped.indexOf(parameter) + 1;
    return untyped.isEmpty()
        ? Optional.empty()
        : Optional.of(ValueType.any(number > 1 ? "ANY" + number : "ANY", false));
  }

  private static String example(@Nullable Kind kind) {
    return switch (kind == null ? Kind.ARRAY : kind) {
      case DECIMAL -> "decimal(10,2)";
      case MAP -> "map<string,int>";
      case STRUCT -> "struct<x:int,y:int>";
      default -> "array<double>";
    };
  }
}
