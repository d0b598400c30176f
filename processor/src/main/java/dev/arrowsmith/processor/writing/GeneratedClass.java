package dev.arrowsmith.processor.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.Modifier;

/** A class being written. It hands out member names and shares helper methods. */
final class GeneratedClass {
  private final ClassName name;
  private final TypeSpec.Builder type;
  private final Set<String> takenNames;
  private final List<Modifier> helperModifiers;
  private final Set<String> signatures = new HashSet<>();
  private final Map<Object, String> helperNames = new HashMap<>();
  private final List<MethodSpec> helpers = new ArrayList<>();

  private GeneratedClass(
      ClassName name, TypeSpec.Builder type, Set<String> takenNames, Modifier... helperModifiers) {
    this.name = name;
    this.type = type;
    this.takenNames = takenNames;
    this.helperModifiers = List.of(helperModifiers);
  }

  /** A top-level class, whose helpers are static. */
  GeneratedClass(ClassName name, ClassName owner) {
    this(name, TypeSpec.classBuilder(name), new HashSet<>(), Modifier.PRIVATE, Modifier.STATIC);
    type.addModifiers(Modifier.PUBLIC, Modifier.FINAL);
    type.addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    reserve(name.simpleName());
    reserve(owner.topLevelClassName().simpleName());
  }

  /** A class inside this one, whose helpers can read its fields. */
  GeneratedClass within(ClassName nested, TypeSpec.Builder nestedType) {
    return new GeneratedClass(nested, nestedType, takenNames, Modifier.PRIVATE);
  }

  TypeSpec.Builder type() {
    return type;
  }

  /** Keeps a name for a member whose name is fixed. */
  void reserve(String member) {
    takenNames.add(folded(member));
  }

  /** A nested class name that is still free. */
  ClassName newNestedName(String wanted) {
    return name.nestedClass(newName(wanted));
  }

  private String newName(String wanted) {
    String free = wanted;
    for (int i = 2; !takenNames.add(folded(free)); i++) {
      free = wanted + i;
    }
    return free;
  }

  // Class files whose names differ only in case overwrite each other on macOS and Windows.
  private static String folded(String member) {
    return member.toLowerCase(Locale.ROOT);
  }

  /** Adds a public method, numbered if an earlier overload has the same parameter types. */
  void addOverload(MethodSpec method) {
    String parameters =
        method.parameters().stream()
            .map(p -> Syntax.erased(p.type()).toString())
            .collect(joining(","));
    boolean free = signatures.add(method.name() + "(" + parameters);
    type.addMethod(
        free
            ? method
            : method.toBuilder()
                .setName(newName(method.name()))
                .returns(method.returnType())
                .build());
  }

  /** The name of the private method for {@code key}, which {@code body} writes at first use. */
  String helper(Object key, String wantedName, Consumer<MethodSpec.Builder> body) {
    String known = helperNames.get(key);
    if (known != null) {
      return known;
    }
    String helperName = newName(wantedName);
    helperNames.put(key, helperName);
    MethodSpec.Builder method = MethodSpec.methodBuilder(helperName).addModifiers(helperModifiers);
    body.accept(method);
    helpers.add(method.build());
    return helperName;
  }

  TypeSpec.Builder finish() {
    return type.addMethods(helpers);
  }
}
