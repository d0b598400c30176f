package dev.arrowsmith.processor.validation;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.AggregateState;
import dev.arrowsmith.processor.model.AggregateState.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the state of an aggregate class: its fields, inherited ones too, or its own bytes. */
final class StateReader {
  /** Each is a parameter of a generated method, and a JVM method has 255 slots. */
  private static final int MOST_PRIMITIVE_FIELDS = 100;

  private final Context context;
  private final TypeElement owner;
  private final List<Declared> fields = new ArrayList<>();
  private boolean hasTransient;

  private record Declared(VariableElement element, TypeMirror type, int depth) {
    String name() {
      return element.getSimpleName().toString();
    }
  }

  StateReader(Context context) {
    this.context = context;
    this.owner = context.owner();
    List<TypeElement> levels = Members.hierarchy(owner);
    for (int depth = 0; depth < levels.size(); depth++) {
      for (VariableElement field : Members.declaredFields(levels.get(depth))) {
        if (Members.isStatic(field)) {
          continue;
        }
        if (field.getModifiers().contains(Modifier.TRANSIENT)) {
          hasTransient = true;
        } else {
          fields.add(
              new Declared(
                  field, context.types().asMemberOf((DeclaredType) owner.asType(), field), depth));
        }
      }
    }
    TypeMirror level = levels.get(levels.size() - 1).getSuperclass();
    if (level.getKind() == TypeKind.ERROR) {
      context.reporter().error(owner, Message.UNRESOLVED_TYPE, level);
    }
    // By name, so that neither moving a field nor changing compilers changes the stored form.
    fields.sort(Comparator.comparing(Declared::name));
  }

  /** The state, which is complete only if no error has been reported. */
  AggregateState read(List<ExecutableElement> methods) {
    if (storesItself(methods)) {
      String layout =
          fields.stream()
              .map(field -> field.name() + " " + TypeName.get(field.type()))
              .collect(joining(", ", "bytes(", ")"));
      for (TypeParameterElement variable : owner.getTypeParameters()) {
        layout += " of any(" + variable.getSimpleName() + ")";
      }
      return new AggregateState(layout, Storage.OWN_BYTES, List.of());
    }
    Optional<TypeElement> opaque =
        Members.hierarchy(owner).stream()
            .skip(1)
            .filter(level -> OpaqueClasses.hidesState(level, context.elements()))
            .findFirst();
    if (opaque.isPresent()) {
      context
          .reporter()
          .error(
              owner, Message.HIDDEN_STATE, owner.getSimpleName(), opaque.get().getQualifiedName());
      return new AggregateState("", Storage.FIELDS, List.of());
    }
    List<AggregateState.Field> stored = new ArrayList<>();
    for (Declared field : fields) {
      new StateMapper(context, field.element())
          .map(field.type())
          .map(
              value ->
                  new AggregateState.Field(field.name(), value, field.depth(), isHidden(field)))
          .ifPresent(stored::add);
    }
    // Primitive state shares one instance among groups, and a transient field would pass between
    // them.
    boolean primitive =
        !hasTransient
            && stored.size() <= MOST_PRIMITIVE_FIELDS
            && stored.stream().allMatch(field -> field.value().java().isPrimitive());
    return new AggregateState(
        stored.stream().map(f -> f.name() + " " + f.value().layout()).collect(joining(", ")),
        primitive ? Storage.PRIMITIVE : Storage.FIELDS,
        List.copyOf(stored));
  }

  private static boolean isHidden(Declared field) {
    Set<Modifier> modifiers = field.element().getModifiers();
    return field.depth() > 0
        || modifiers.contains(Modifier.PRIVATE)
        || modifiers.contains(Modifier.FINAL);
  }

  private boolean storesItself(List<ExecutableElement> methods) {
    List<ExecutableElement> candidates =
        methods.stream()
            .filter(
                method ->
                    (method.getSimpleName().contentEquals("toBytes")
                            && method.getParameters().isEmpty())
                        || method.getSimpleName().contentEquals("fromBytes"))
            .toList();
    if (!candidates.isEmpty()
        && !(candidates.stream().anyMatch(this::isToBytes)
            && candidates.stream().anyMatch(this::isFromBytes))) {
      ExecutableElement blamed =
          candidates.stream()
              .filter(method -> !isToBytes(method) && !isFromBytes(method))
              .findFirst()
              .orElse(candidates.get(0));
      context.reporter().error(blamed, Message.BYTES_METHODS, owner.getSimpleName());
    }
    return !candidates.isEmpty();
  }

  private boolean isToBytes(ExecutableElement method) {
    return method.getSimpleName().contentEquals("toBytes")
        && !Members.isStatic(method)
        && context.canCall(method)
        && isBytes(context.returnType(method));
  }

  private boolean isFromBytes(ExecutableElement method) {
    return method.getSimpleName().contentEquals("fromBytes")
        && Members.isStatic(method)
        && context.canCall(method)
        && method.getParameters().size() == 1
        && isBytes(method.getParameters().get(0).asType())
        && context
            .types()
            .isAssignable(
                context.types().erasure(method.getReturnType()),
                context.types().erasure(owner.asType()));
  }

  private static boolean isBytes(TypeMirror type) {
    return type instanceof ArrayType array && array.getComponentType().getKind() == TypeKind.BYTE;
  }
}
