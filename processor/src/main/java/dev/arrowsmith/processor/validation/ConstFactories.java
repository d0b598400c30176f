package dev.arrowsmith.processor.validation;

import dev.arrowsmith.Const;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.ParameterModel.ConstFactory;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds how the value of a {@code @Const} parameter comes from its SQL constant. */
final class ConstFactories {
  /** The constant's type, and what builds the parameter from it if that is another. */
  record Source(ValueModel constant, Optional<ConstFactory> factory) {}

  private ConstFactories() {}

  static Optional<Source> find(Context context, VariableElement parameter, Const settings) {
    TypeMirror type = context.typeOf(parameter);
    if (!settings.factory().isEmpty()
        && (type.getKind().isPrimitive() || type.getKind() == TypeKind.ARRAY)) {
      return refuse(context, parameter, Context.javaType(type), List.of());
    }
    Context quiet = context.with(new Reporter());
    boolean inTable = TypeMapper.map(quiet, parameter, type, TypeMapper.Use.ARGUMENT).isPresent();
    boolean container = context.isA(type, "java.util.List") || context.isA(type, "java.util.Map");
    if (type.getKind() != TypeKind.DECLARED
        || (settings.factory().isEmpty() && (inTable || container))) {
      return TypeMapper.map(context, parameter, type, TypeMapper.Use.KEPT)
          .map(value -> new Source(value, Optional.empty()));
    }
    TypeElement built = (TypeElement) ((DeclaredType) type).asElement();
    if (!context.requireAccessible(built, parameter)) {
      return Optional.empty();
    }
    List<Source> sources = new ArrayList<>();
    List<String> found = new ArrayList<>();
    for (Element member : built.getEnclosedElements()) {
      if (member instanceof ExecutableElement way && builds(context, way, type)) {
        String name =
            way.getKind() == ElementKind.CONSTRUCTOR
                ? ConstFactory.CONSTRUCTOR
                : way.getSimpleName().toString();
        VariableElement input = way.getParameters().get(0);
        Optional<ValueModel> constant =
            TypeMapper.map(quiet, input, input.asType(), TypeMapper.Use.KEPT);
        if (constant.filter(value -> !value.sql().contains(ValueType.Kind.ANY)).isPresent()
            && (settings.factory().isEmpty() || settings.factory().equals(name))) {
          found.add(name + "(" + constant.get().java() + ")");
          ConstFactory factory = new ConstFactory(Context.javaType(type), name, settings.shared());
          sources.add(new Source(constant.get(), Optional.of(factory)));
        }
      }
    }
    return sources.size() == 1
        ? Optional.of(sources.get(0))
        : refuse(context, parameter, built.getSimpleName(), found);
  }

  /** Reports that {@code type} has not one way to be built, but those {@code found}. */
  private static Optional<Source> refuse(
      Context context, VariableElement parameter, Object type, List<String> found) {
    String wanted = parameter.getAnnotation(Const.class).factory();
    String none = wanted.isEmpty() ? "none" : "none named " + wanted;
    String ways = found.isEmpty() ? none : String.join(" and ", found);
    context.reporter().error(parameter, Const.class, Message.CONST_FACTORY, type, ways);
    return Optional.empty();
  }

  private static boolean builds(Context context, ExecutableElement way, TypeMirror type) {
    if (way.getParameters().size() != 1 || context.hiddenPart(way).isPresent()) {
      return false;
    }
    if (way.getKind() == ElementKind.CONSTRUCTOR) {
      TypeElement owner = FunctionNames.owner(way);
      Set<Modifier> modifiers = owner.getModifiers();
      return !modifiers.contains(Modifier.ABSTRACT)
          && (!owner.getNestingKind().isNested() || modifiers.contains(Modifier.STATIC));
    }
    return Members.isStatic(way) && context.types().isAssignable(way.getReturnType(), type);
  }
}
