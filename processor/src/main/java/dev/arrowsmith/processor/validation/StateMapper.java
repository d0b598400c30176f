package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.StandardForm;
import dev.arrowsmith.processor.model.StateValue;
import dev.arrowsmith.processor.model.StateValue.Shape;
import dev.arrowsmith.runtime.internal.type.Ddl;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Name;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Finds how one field of an aggregate is stored, or reports why it cannot be. */
final class StateMapper {
  /** The declared types that can hold what the runtime reads back. */
  private static final Map<Shape, Set<String>> CONTAINERS =
      Map.of(
          Shape.LIST,
          Set.of("List", "ArrayList"),
          Shape.SET,
          Set.of("Set", "HashSet", "LinkedHashSet", "SortedSet", "NavigableSet", "TreeSet"),
          Shape.QUEUE,
          Set.of("Queue", "PriorityQueue", "Deque", "ArrayDeque"),
          Shape.MAP,
          Set.of("Map", "HashMap", "LinkedHashMap", "SortedMap", "NavigableMap", "TreeMap"));

  private final Context context;
  private final TypeElement owner;
  private final VariableElement field;
  private final Element site;
  private final Set<String> openRecords = new HashSet<>();

  StateMapper(Context context, VariableElement field) {
    this.context = context;
    this.owner = context.owner();
    this.field = field;
    // An inherited field may have no source to point at.
    this.site = owner.equals(field.getEnclosingElement()) ? field : owner;
  }

  Optional<StateValue> map(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      return context.reporter().fail(site, Message.UNRESOLVED_TYPE, type);
    }
    TypeName java = Context.javaType(type);
    if (type instanceof TypeVariable variable
        && TypeParameters.isDecidedByCall(context, variable)) {
      return Optional.of(new StateValue.Any(java, variable.asElement().getSimpleName().toString()));
    }
    Optional<Leaf> leaf =
        type.getKind() == TypeKind.WILDCARD ? Optional.empty() : Leaf.ofState(java);
    if (leaf.isPresent() && leaf.get() == Leaf.VIEW) {
      return context.reporter().fail(site, Message.VIEW_NOT_ALLOWED);
    } else if (leaf.isPresent()) {
      return Optional.of(new StateValue.Single(java, leaf.get()));
    } else if (type instanceof ArrayType array) {
      return map(array.getComponentType()).map(element -> new StateValue.Array(java, element));
    }
    return type instanceof DeclaredType named ? declared(named, java) : unsupported(java);
  }

  private Optional<StateValue> declared(DeclaredType type, TypeName java) {
    TypeElement element = (TypeElement) type.asElement();
    if (type.getTypeArguments().size() != element.getTypeParameters().size()) {
      return fail(java + " has no type arguments");
    }
    if (element.getKind() == ElementKind.ENUM || element.getKind() == ElementKind.RECORD) {
      if (!context.requireAccessible(element, site)) {
        return Optional.empty();
      }
      return element.getKind() == ElementKind.ENUM
          ? Optional.of(new StateValue.Single(java, Leaf.ENUM))
          : struct(type, java);
    }
    Optional<StandardForm> optional = StandardForm.of(Context.className(type));
    if (optional.isPresent()) {
      return map(TypeMapper.storedType(context, optional.get(), type))
          .map(content -> new StateValue.Maybe(java, optional.get(), content));
    }
    for (Shape shape : Shape.values()) {
      if (requireNonNull(CONTAINERS.get(shape)).stream()
          .anyMatch(name -> Context.className(type).equals("java.util." + name))) {
        List<StateValue> parts =
            type.getTypeArguments().stream().flatMap(part -> map(part).stream()).toList();
        return parts.size() == type.getTypeArguments().size()
            ? Optional.of(new StateValue.Container(java, shape, parts))
            : Optional.empty();
      }
    }
    return unsupported(java);
  }

  private Optional<StateValue> struct(DeclaredType type, TypeName java) {
    if (openRecords.size() >= Ddl.DEEPEST || !openRecords.add(java.toString())) {
      return fail(type.asElement().getSimpleName() + " contains itself");
    }
    if (type.getTypeArguments().stream().anyMatch(a -> a.getKind() == TypeKind.WILDCARD)) {
      return unsupported(java);
    }
    List<StateValue.Part> parts = new ArrayList<>();
    for (RecordComponentElement part : ((TypeElement) type.asElement()).getRecordComponents()) {
      Optional<StateValue> value = map(context.componentType(type, part));
      if (value.isEmpty()) {
        return Optional.empty();
      }
      parts.add(new StateValue.Part(part.getSimpleName().toString(), value.get()));
    }
    openRecords.remove(java.toString());
    return Optional.of(new StateValue.Struct(java, List.copyOf(parts)));
  }

  private Optional<StateValue> unsupported(TypeName java) {
    return fail(java + " has no stored form");
  }

  private Optional<StateValue> fail(String reason) {
    Name name = field.getSimpleName();
    return context
        .reporter()
        .fail(site, Message.UNSTORABLE_STATE, name, reason, owner.getSimpleName());
  }
}
