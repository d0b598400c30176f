package dev.arrowsmith.processor.validation;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.SqlConverters;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.Leaf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/** Reads {@code @SqlConverters}, and chooses among the methods that it lists. */
final class Converters {
  private static final String FROM = "fromSql";
  private static final String TO = "toSql";

  /** A method of a {@code listed} class, between a {@code java} type and its {@code stored} one. */
  record Converter(
      TypeElement listed, ExecutableElement method, TypeMirror java, TypeMirror stored) {
    boolean isToSql() {
      return method.getSimpleName().contentEquals(TO);
    }

    @Override
    public String toString() {
      return listed.getSimpleName() + "." + method;
    }
  }

  private final Context context;
  private final Types types;

  Converters(Context context) {
    this.context = context;
    this.types = context.types();
  }

  /** Those listed on the class, on the classes around it, and on the superclasses of either. */
  List<Converter> declared() {
    Set<TypeElement> seen = new LinkedHashSet<>();
    List<Converter> found = new ArrayList<>();
    for (Element around = context.owner();
        around instanceof TypeElement type;
        around = around.getEnclosingElement()) {
      for (TypeElement level : Members.hierarchy(type)) {
        for (TypeElement listed : listedOn(level, type)) {
          if (seen.add(listed) && context.requireAccessible(listed, type)) {
            addMethods(listed, type, found);
          }
        }
      }
    }
    return found;
  }

  private List<TypeElement> listedOn(TypeElement annotated, Element site) {
    List<TypeElement> listed = new ArrayList<>();
    for (AnnotationMirror annotation : annotated.getAnnotationMirrors()) {
      if (Context.className(annotation.getAnnotationType()).equals(SqlConverters.class.getName())) {
        annotation.getElementValues().values().forEach(value -> addClasses(value, site, listed));
      }
    }
    return listed;
  }

  private void addClasses(AnnotationValue value, Element site, List<TypeElement> listed) {
    if (value.getValue() instanceof List<?> values) {
      values.forEach(each -> addClasses((AnnotationValue) each, site, listed));
    } else if (value.getValue() instanceof DeclaredType type
        && type.getKind() == TypeKind.DECLARED) {
      listed.add((TypeElement) type.asElement());
    } else {
      report(site, Message.UNRESOLVED_TYPE, "in @SqlConverters");
    }
  }

  private void addMethods(TypeElement listed, Element site, List<Converter> found) {
    List<ExecutableElement> methods =
        Members.methods(listed, context.elements()).stream()
            .filter(method -> Set.of(FROM, TO).contains(method.getSimpleName().toString()))
            .filter(method -> method.getParameters().size() == 1)
            .toList();
    if (methods.isEmpty()) {
      report(site, Message.NO_CONVERTERS, listed.getSimpleName());
    }
    for (ExecutableElement method : methods) {
      TypeMirror takes = method.getParameters().get(0).asType();
      Converter converter =
          method.getSimpleName().contentEquals(TO)
              ? new Converter(listed, method, takes, method.getReturnType())
              : new Converter(listed, method, method.getReturnType(), takes);
      TypeMirror java = converter.java();
      if (java.getKind() == TypeKind.ERROR) {
        report(site, Message.UNRESOLVED_TYPE, java);
      } else if (!Members.isStatic(method) || Members.isVoid(method) || !isConvertible(java)) {
        report(site, Message.CONVERTER_SHAPE, converter);
      } else if (!context.canCall(method)) {
        context.requireAccessible(method, site);
      } else if (found.stream().noneMatch(known -> known.method().equals(method))) {
        found.add(converter);
      }
    }
  }

  /** A box must keep the SQL type of its primitive. */
  private static boolean isConvertible(TypeMirror type) {
    TypeName name = Context.javaType(type);
    return (type.getKind() == TypeKind.DECLARED || type.getKind() == TypeKind.ARRAY)
        && !(name.isBoxedPrimitive() && Leaf.of(name).isPresent());
  }

  private void report(Element site, Message message, Object argument) {
    context.reporter().error(site, SqlConverters.class, message, argument);
  }

  /** Whether converters decide the SQL type of {@code type}, even if this direction has none. */
  boolean cover(TypeMirror type, boolean toSql) {
    boolean isUsersClass =
        type instanceof DeclaredType named
            && Set.of(ElementKind.CLASS, ElementKind.INTERFACE)
                .contains(named.asElement().getKind())
            && !Beans.isInJdk(named.asElement(), context.elements());
    return context.converters().stream()
        .anyMatch(
            each ->
                exactly(each, type).isPresent()
                    || ((isUsersClass || (toSql && each.isToSql())) && isAbove(each, type)));
  }

  /** The one converter for {@code type}. A result may use that of its nearest supertype. */
  Optional<Converter> choose(TypeMirror type, boolean toSql, Element site) {
    List<Converter> all =
        context.converters().stream().filter(each -> each.isToSql() == toSql).toList();
    List<Converter> fitting = all.stream().flatMap(each -> exactly(each, type).stream()).toList();
    if (fitting.isEmpty() && toSql) {
      List<Converter> above = all.stream().filter(each -> isAbove(each, type)).toList();
      fitting =
          above.stream()
              .filter(each -> above.stream().noneMatch(other -> isAbove(each, other.java())))
              .toList();
    }
    TypeName java = Context.written(type);
    if (fitting.isEmpty()) {
      String wanted = toSql ? "S toSql(" + java + ")" : java + " fromSql(S)";
      return context.reporter().fail(site, Message.MISSING_CONVERTER, java, wanted);
    } else if (fitting.size() > 1) {
      String names = fitting.stream().map(Converter::toString).collect(joining(" and "));
      return context.reporter().fail(site, Message.AMBIGUOUS_CONVERTER, java, names);
    }
    return Optional.of(fitting.get(0));
  }

  private boolean isAbove(Converter converter, TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && Leaf.of(Context.javaType(type)).isEmpty()
        && types.isSubtype(type, converter.java())
        && !types.isSubtype(converter.java(), type);
  }

  /** The converter if it is for just this type, with the values of its type variables put in. */
  private Optional<Converter> exactly(Converter converter, TypeMirror type) {
    Map<Element, TypeMirror> values = new HashMap<>();
    return bind(converter.java(), type, values)
        ? Optional.of(
            new Converter(
                converter.listed(), converter.method(), type, fill(converter.stored(), values)))
        : Optional.empty();
  }

  private boolean bind(TypeMirror pattern, TypeMirror type, Map<Element, TypeMirror> values) {
    if (pattern instanceof TypeVariable variable) {
      return (type.getKind() == TypeKind.DECLARED
              || type.getKind() == TypeKind.ARRAY
              || type.getKind() == TypeKind.TYPEVAR)
          && types.isSubtype(types.erasure(type), types.erasure(variable))
          && types.isSameType(type, values.computeIfAbsent(variable.asElement(), first -> type));
    } else if (pattern instanceof DeclaredType wanted && type instanceof DeclaredType given) {
      List<? extends TypeMirror> arguments = given.getTypeArguments();
      return wanted.asElement().equals(given.asElement())
          && wanted.getTypeArguments().size() == arguments.size()
          && IntStream.range(0, arguments.size())
              .allMatch(i -> bind(wanted.getTypeArguments().get(i), arguments.get(i), values));
    }
    return Context.written(pattern).equals(Context.written(type));
  }

  private TypeMirror fill(TypeMirror pattern, Map<Element, TypeMirror> values) {
    if (values.isEmpty()) {
      return pattern;
    } else if (pattern instanceof TypeVariable variable) {
      return values.getOrDefault(variable.asElement(), types.erasure(variable));
    } else if (pattern instanceof ArrayType array) {
      return types.getArrayType(fill(array.getComponentType(), values));
    } else if (pattern instanceof WildcardType wildcard && wildcard.getExtendsBound() != null) {
      return types.getWildcardType(fill(wildcard.getExtendsBound(), values), null);
    } else if (pattern instanceof DeclaredType named && !named.getTypeArguments().isEmpty()) {
      return types.getDeclaredType(
          (TypeElement) named.asElement(),
          named.getTypeArguments().stream()
              .map(each -> fill(each, values))
              .toArray(TypeMirror[]::new));
    }
    return pattern;
  }
}
