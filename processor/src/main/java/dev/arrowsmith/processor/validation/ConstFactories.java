package dev.arrowsmith.processor.validation;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.Const;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.ParameterModel.ConstFactory;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import dev.arrowsmith.processor.validation.TypeMapper.Use;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.EnumSet;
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

/**
 * Finds how the value of a {@code @Const} parameter comes from its SQL constant. The basic types,
 * and the factories that take one, come first, so that a new type never changes what a constant
 * means.
 */
final class ConstFactories {
  /** The constant's type, and what builds the parameter from it if that is another. */
  record Source(ValueModel constant, Optional<ConstFactory> factory) {}

  private static final Set<Kind> BASIC =
      EnumSet.of(
          Kind.BOOLEAN,
          Kind.TINYINT,
          Kind.SMALLINT,
          Kind.INT,
          Kind.BIGINT,
          Kind.FLOAT,
          Kind.DOUBLE,
          Kind.STRING,
          Kind.BINARY,
          Kind.DECIMAL,
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.TIMESTAMP_NTZ,
          Kind.DAY_TIME_INTERVAL,
          Kind.YEAR_MONTH_INTERVAL);

  private ConstFactories() {}

  static Optional<Source> find(Context context, VariableElement parameter, Const settings) {
    TypeMirror type = context.typeOf(parameter);
    if (!settings.factory().isEmpty()
        && (type.getKind().isPrimitive() || type.getKind() == TypeKind.ARRAY)) {
      return refuse(context, parameter, Context.javaType(type), List.of());
    }
    boolean isNamed = !settings.factory().isEmpty();
    boolean container = context.isA(type, "java.util.List") || context.isA(type, "java.util.Map");
    if (type.getKind() != TypeKind.DECLARED
        || (!isNamed && (container || isBasic(context, parameter, type, Use.ARGUMENT)))) {
      return asValue(context, parameter);
    }
    TypeElement built = (TypeElement) ((DeclaredType) type).asElement();
    if (!context.requireAccessible(built, parameter)) {
      return Optional.empty();
    }
    List<ExecutableElement> ways =
        built.getEnclosedElements().stream()
            .filter(ExecutableElement.class::isInstance)
            .map(ExecutableElement.class::cast)
            .filter(way -> builds(context, way, type))
            .filter(way -> !isNamed || settings.factory().equals(nameOf(way)))
            .toList();
    List<ExecutableElement> fitting =
        ways.stream()
            .filter(way -> isBasic(context, input(way), input(way).asType(), Use.KEPT))
            .toList();
    if (fitting.size() == 1) {
      return builtBy(context, parameter, fitting.get(0), false);
    }
    Optional<ValueModel> own = quietly(context, parameter, type, Use.KEPT).filter(any -> !isNamed);
    if (own.filter(value -> !(value instanceof RecordValue)).isPresent()
        || (!isNamed && new Converters(context).cover(type, false))
        || (fitting.isEmpty() && own.filter(value -> !value.isBean()).isPresent())) {
      return asValue(context, parameter);
    } else if (fitting.isEmpty()) {
      fitting = ways.stream().filter(way -> takesOtherValue(context, way, type)).toList();
      if (fitting.size() == 1) {
        return builtBy(context, parameter, fitting.get(0), true);
      } else if (own.isPresent()) {
        return asValue(context, parameter);
      }
    }
    List<String> found =
        fitting.stream()
            .map(way -> nameOf(way) + "(" + Context.javaType(input(way).asType()) + ")")
            .toList();
    return refuse(context, parameter, built.getSimpleName(), found);
  }

  /** What a user's converter makes is built, shared and closed like what a factory makes. */
  private static Optional<Source> asValue(Context context, VariableElement parameter) {
    return TypeMapper.map(context, parameter, context.typeOf(parameter), Use.KEPT)
        .map(
            value ->
                value instanceof ConvertedValue made && made.conversion().member().isPresent()
                    ? converted(parameter, made)
                    : new Source(value, Optional.empty()));
  }

  private static Source converted(VariableElement parameter, ConvertedValue made) {
    String name = made.java() + " " + made.conversion().expression();
    boolean shared = parameter.getAnnotation(Const.class).shared();
    return new Source(
        made.stored(), Optional.of(new ConstFactory(made.java(), name, shared, Optional.of(made))));
  }

  /** The runtime finds a factory on a basic type itself, and must be told of any other. */
  private static Optional<Source> builtBy(
      Context context, VariableElement parameter, ExecutableElement way, boolean isListed) {
    TypeMirror type = context.typeOf(parameter);
    TypeName java = Context.javaType(type);
    boolean shared = parameter.getAnnotation(Const.class).shared();
    return TypeMapper.map(context, input(way), input(way).asType(), Use.KEPT)
        .map(
            value -> {
              if (!isListed) {
                ConstFactory factory =
                    new ConstFactory(java, nameOf(way), shared, Optional.empty());
                return new Source(value, Optional.of(factory));
              }
              Conversion call = Conversion.calling(context.member(type, way), value.java(), java);
              return converted(parameter, new ConvertedValue(java, value, call, Optional.empty()));
            });
  }

  private static boolean takesOtherValue(Context context, ExecutableElement way, TypeMirror type) {
    return quietly(context, input(way), input(way).asType(), Use.KEPT).stream()
        .anyMatch(
            value ->
                !value.sql().contains(Kind.ANY)
                    && value.withParts().noneMatch(p -> p.java().equals(Context.javaType(type))));
  }

  private static boolean isBasic(Context context, Element site, TypeMirror type, Use use) {
    return quietly(context.withConverters(List.of()), site, type, use).stream()
        .anyMatch(value -> value.withParts().allMatch(ConstFactories::isBasic));
  }

  private static boolean isBasic(ValueModel part) {
    if (part instanceof ListValue list) {
      return list.isArray() || list.java().toString().startsWith("java.util.List<");
    }
    return part instanceof MapValue
        || (part instanceof RecordValue && !part.isBean())
        || (part instanceof LeafValue && BASIC.contains(part.sql().kind()));
  }

  private static Optional<ValueModel> quietly(
      Context context, Element site, TypeMirror type, Use use) {
    return TypeMapper.map(context.with(new Reporter()), site, type, use);
  }

  private static VariableElement input(ExecutableElement way) {
    return way.getParameters().get(0);
  }

  private static String nameOf(ExecutableElement way) {
    return way.getKind() == ElementKind.CONSTRUCTOR
        ? ConstFactory.CONSTRUCTOR
        : way.getSimpleName().toString();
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
