package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Small pieces of Java that several writers need. */
final class Syntax {
  private static final int LONGEST_LABEL = 60;

  private static final List<String> CLASSES_IN_EXPRESSIONS =
      List.of(
          "Arrays",
          "BatchKernel",
          "CallSite",
          "FromSpark",
          "Glue",
          "List",
          "Long",
          "Slots",
          "ToSpark",
          "Values");

  private Syntax() {}

  static CodeBlock commas(List<CodeBlock> parts) {
    return CodeBlock.join(parts, ",$W");
  }

  /** An argument list with each argument on a line of its own. */
  static CodeBlock lines(List<CodeBlock> parts) {
    return parts.isEmpty() ? CodeBlock.of("") : CodeBlock.of("\n$L", CodeBlock.join(parts, ",\n"));
  }

  static CodeBlock name(String name) {
    return CodeBlock.of("$N", name);
  }

  static TypeName erased(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(erased(array.componentType()));
    }
    return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
  }

  /** Names for locals that hide neither {@code taken} nor the start of a qualified class name. */
  static NameAllocator locals(ClassName owner, String... taken) {
    NameAllocator names = new NameAllocator();
    Stream.of(
            Stream.of(taken),
            CLASSES_IN_EXPRESSIONS.stream(),
            Stream.of(
                "java",
                "org",
                "dev",
                owner.canonicalName().split("\\.", 2)[0],
                owner.topLevelClassName().simpleName()))
        .flatMap(group -> group)
        .distinct()
        // Without a tag, each name would draw a random UUID.
        .forEach(name -> names.newName(name, name));
    return names;
  }

  /** {@code Long} for {@code long}, as getters and setters spell it. */
  static String accessor(TypeName primitive) {
    return Names.capitalized(primitive.toString());
  }

  /** A short name for a type, such as {@code PointList}, to name helper methods by. */
  static String label(ValueModel value) {
    String label;
    if (value instanceof ListValue list) {
      label = label(list.element()) + (list.isArray() ? "Array" : "List");
    } else if (value instanceof MapValue map) {
      label = label(map.key()) + "To" + label(map.value());
    } else if (erased(value.java()) instanceof ClassName named) {
      label = named.simpleName();
    } else {
      label = value.java().isPrimitive() ? accessor(value.java()) : "Bytes";
    }
    return label.length() > LONGEST_LABEL ? "Nested" : label;
  }

  /** Declares {@code values}: an array of {@code size} slots, or an empty list with that room. */
  static void declareValues(MethodSpec.Builder method, ListValue list) {
    if (!list.isArray()) {
      TypeName type = ParameterizedTypeName.get(ClassName.get(List.class), list.element().java());
      method.addStatement("$T values = new $T<>(size)", type, ArrayList.class);
      return;
    }
    TypeName base = erased(list.element().java());
    String brackets = "";
    while (base instanceof ArrayTypeName inner) {
      base = inner.componentType();
      brackets += "[]";
    }
    if (!erased(list.java()).equals(list.java())) {
      method.addAnnotation(suppress("unchecked", "rawtypes"));
    }
    method.addStatement("$T values = new $T[size]$L", list.java(), base, brackets);
  }

  /** Stores {@code element} as number {@code i} of {@code values}. */
  static CodeBlock storeValue(ListValue list, CodeBlock element) {
    return CodeBlock.of(list.isArray() ? "values[i] = $L" : "values.add($L)", element);
  }

  /** Declares {@code entries}, an empty map that keeps its order. */
  static CodeBlock declareEntries(MapValue map) {
    TypeName type =
        ParameterizedTypeName.get(ClassName.get(Map.class), map.key().java(), map.value().java());
    return CodeBlock.of("$T entries = new $T<>()", type, LinkedHashMap.class);
  }

  /** Rounds and range-checks a result, if its type has limits. */
  static CodeBlock fitted(LeafValue leaf, CodeBlock value, CodeBlock limits) {
    if (leaf.leaf() == Leaf.DECIMAL) {
      return CodeBlock.of(
          "$L.fit($L, $L, $L)", limits, value, leaf.sql().precision(), leaf.sql().scale());
    }
    return leaf.leaf().isTime() ? CodeBlock.of("$L.fit($L)", limits, value) : value;
  }

  /** Opens a loop over the entries of {@code map}, and returns the checked key of {@code entry}. */
  static CodeBlock beginEntryLoop(MethodSpec.Builder method, MapValue map) {
    CodeBlock key = CodeBlock.of("entry.getKey()");
    boolean merges = map.key() instanceof LeafValue leaf && leaf.leaf().mergesValues();
    if (merges) {
      method.addStatement("$T<$T> seen = new $T<>()", Set.class, Object.class, HashSet.class);
    }
    method.beginControlFlow("for (var entry : map.entrySet())");
    if (map.key() instanceof LeafValue leaf) {
      key = fitted(leaf, key, name("limits"));
    }
    method.addStatement(
        merges ? "$T key = $T.newKey(seen, $L)" : "$T key = $T.key($L)",
        map.key().java(),
        Api.VALUES,
        key);
    return name("key");
  }

  /** {@code A.class, B.class}. */
  static CodeBlock classes(List<? extends TypeName> types) {
    return commas(types.stream().map(type -> CodeBlock.of("$T.class", type)).toList());
  }

  /** {@code List.of(A.class, B.class)}. */
  static CodeBlock classList(List<ClassName> types) {
    return CodeBlock.of("$T.of($L)", List.class, classes(types));
  }

  /** A public constructor that only calls its superclass's. */
  static MethodSpec constructor(CodeBlock superArguments) {
    return MethodSpec.constructorBuilder()
        .addModifiers(Modifier.PUBLIC)
        .addStatement("super($L)", superArguments)
        .build();
  }

  /** Ends {@code method} with {@code body}, and throws {@code failure} for any {@code cause}. */
  static MethodSpec guarded(MethodSpec.Builder method, CodeBlock body, CodeBlock failure) {
    return method
        .beginControlFlow("try")
        .addCode(body)
        .nextControlFlow("catch ($T cause)", Throwable.class)
        .addStatement("throw $L", failure)
        .endControlFlow()
        .build();
  }

  /** An entry's exception for {@code cause}, which may show the given arguments. */
  static CodeBlock failure(List<CodeBlock> shown) {
    return CodeBlock.of(
        "failure($L)", commas(Stream.concat(Stream.of(name("cause")), shown.stream()).toList()));
  }

  static AnnotationSpec suppress(String... warnings) {
    AnnotationSpec.Builder annotation = AnnotationSpec.builder(SuppressWarnings.class);
    for (String warning : warnings) {
      annotation.addMember("value", "$S", warning);
    }
    return annotation.build();
  }

  /** It has no {@code @Override}, which javac would resolve anew in every round. */
  static MethodSpec.Builder override(String name, Modifier visibility, TypeName returns) {
    return MethodSpec.methodBuilder(name).addModifiers(visibility).returns(returns);
  }
}
