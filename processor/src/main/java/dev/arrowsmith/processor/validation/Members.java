package dev.arrowsmith.processor.validation;

import static java.util.stream.Collectors.joining;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Lists what a class declares and inherits, and answers small questions about it. */
final class Members {
  private Members() {}

  /** The class, then each superclass that can be found. */
  static List<TypeElement> hierarchy(TypeElement type) {
    List<TypeElement> levels = new ArrayList<>();
    TypeMirror level = type.asType();
    while (level.getKind() == TypeKind.DECLARED) {
      TypeElement declaring = (TypeElement) ((DeclaredType) level).asElement();
      levels.add(declaring);
      level = declaring.getSuperclass();
    }
    return levels;
  }

  static List<VariableElement> declaredFields(TypeElement type) {
    return ElementFilter.fieldsIn(type.getEnclosedElements());
  }

  /** The class's own methods in source order, then those that it inherits. */
  static List<ExecutableElement> methods(TypeElement type, Elements elements) {

    Set<ExecutableElement> all =
        new LinkedHashSet<>(ElementFilter.methodsIn(type.getEnclosedElements()));
    ElementFilter.methodsIn(elements.getAllMembers(type)).stream()
        .sorted(Comparator.comparing(Members::sortKey))
        .forEach(all::add);
    return all.stream()
        .filter(
            method ->
                all.stream()
                    .noneMatch(
                        other ->
                            elements.overrides(other, method, type)
                                || elements.hides(other, method)))
        .toList();
  }

  static List<ExecutableElement> named(List<? extends Element> members, String name) {
    return ElementFilter.methodsIn(members).stream()
        .filter(method -> method.getSimpleName().contentEquals(name))
        .toList();
  }

  static List<VariableElement> parametersWith(
      Class<? extends Annotation> annotation, ExecutableElement method) {
    return List.copyOf(
        method.getParameters().stream().filter(p -> p.getAnnotation(annotation) != null).toList());
  }

  static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  static boolean isVoid(ExecutableElement method) {
    return method.getReturnType().getKind() == TypeKind.VOID;
  }

  static boolean isVarargs(Element element) {
    return element.getEnclosingElement() instanceof ExecutableElement method
        && method.isVarArgs()
        && element.equals(method.getParameters().get(method.getParameters().size() - 1));
  }

  /** What one argument is to a parameter of {@code type}: for varargs, an element. */
  static TypeMirror oneArgument(VariableElement parameter, TypeMirror type) {
    return isVarargs(parameter) ? ((ArrayType) type).getComponentType() : type;
  }

  /** Unlike {@code toString}, it is the same for a method's source and for its class file. */
  private static String sortKey(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> Context.javaType(parameter.asType()).toString())
        .collect(joining(",", method.getSimpleName() + "(", ")"));
  }
}
