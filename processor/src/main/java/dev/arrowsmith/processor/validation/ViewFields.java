package dev.arrowsmith.processor.validation;

import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.FunctionModel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Refuses the fields of a function's class in which a {@code Utf8View} could outlive its call. */
final class ViewFields {
  private static final String VIEW = "dev.arrowsmith.runtime.Utf8View";

  private final Context context;
  private final Set<String> visited = new HashSet<>();
  private final Set<TypeElement> open = new HashSet<>();

  ViewFields(Context context) {
    this.context = context;
  }

  void check(List<FunctionModel> functions) {
    TypeElement owner = context.owner();
    boolean hasInstance = functions.stream().anyMatch(each -> each.header().needsInstance());
    for (TypeElement level : Members.hierarchy(owner)) {
      for (VariableElement field : Members.declaredFields(level)) {
        // A static final field is taken for a constant, such as a set of words to look up.
        boolean canChange = is(field, Modifier.STATIC) ? !is(field, Modifier.FINAL) : hasInstance;

        if (canChange && canKeepView((DeclaredType) owner.asType(), field, false)) {
          // An inherited field may have no source to point at.
          context
              .reporter()
              .error(
                  level.equals(owner) ? field : owner,
                  Message.VIEW_IN_FIELD,
                  field.getSimpleName());
          visited.clear();
        }
      }
    }
  }

  private static boolean is(VariableElement field, Modifier modifier) {
    return field.getModifiers().contains(modifier);
  }

  private boolean canKeepView(DeclaredType holder, VariableElement field, boolean replaceable) {
    return canKeepView(
        context.types().asMemberOf(holder, field), replaceable || !is(field, Modifier.FINAL));
  }

  /** A value that is not {@code replaceable} can get a later view only into a part that changes. */
  private boolean canKeepView(TypeMirror type, boolean replaceable) {
    if (type instanceof ArrayType array) {
      return canKeepView(array.getComponentType(), true);
    } else if (type instanceof WildcardType wildcard) {
      return wildcard.getExtendsBound() != null
          && canKeepView(wildcard.getExtendsBound(), replaceable);
    } else if (Context.className(type).equals(VIEW)) {
      return replaceable;
    } else if (type.getKind() != TypeKind.DECLARED || !visited.add(replaceable + " " + type)) {

      return false;
    }
    DeclaredType declared = (DeclaredType) type;
    TypeElement element = (TypeElement) declared.asElement();
    if (element.getKind().isInterface() || Context.className(type).startsWith("java.")) {
      // Its fields are out of sight. A Predicate or Comparator only takes views.
      return element.getAnnotation(FunctionalInterface.class) == null
          && declared.getTypeArguments().stream().anyMatch(part -> canKeepView(part, true));
    }
    if (!open.add(element)) {
      return false;
    }
    boolean found =
        context.types().directSupertypes(type).stream()
                .limit(1)
                .anyMatch(parent -> canKeepView(parent, replaceable))
            || Members.declaredFields(element).stream()
                .anyMatch(
                    field ->
                        !is(field, Modifier.STATIC) && canKeepView(declared, field, replaceable));
    open.remove(element);
    return found;
  }
}
