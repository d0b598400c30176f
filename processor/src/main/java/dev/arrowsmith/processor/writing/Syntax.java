package dev.arrowsmith.processor.writing;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Small pieces of Java that several writers need. */
final class Syntax {
  static final CodeBlock NOTHING = CodeBlock.of("");

  private static final int LONGEST_LABEL = 60;

  private Syntax() {}

  static CodeBlock commas(List<CodeBlock> parts) {
    return CodeBlock.join(parts, ",$W");
  }

  static CodeBlock commas(CodeBlock first, List<CodeBlock> rest) {
    return commas(Stream.concat(Stream.of(first), rest.stream()).toList());
  }

  /** An argument list with each argument on a line of its own. */
  static CodeBlock lines(List<CodeBlock> parts) {
    return parts.isEmpty() ? NOTHING : CodeBlock.of("\n$L", CodeBlock.join(parts, ",\n"));
  }

  static CodeBlock name(String name) {
    return CodeBlock.of("$N", name);
  }

  /** The field of an entry that passes the values of a type variable. */
  static String valuesOf(String variable) {
    return "valuesOf" + variable;
  }

  /** An expression for that field, for a {@code value} whose type is a variable. */
  static CodeBlock valuesOf(ValueModel value) {
    return CodeBlock.of("this.$N", valuesOf(requireNonNull(value.sql().variable()).name()));
  }

  /** A string literal. */
  static CodeBlock text(String text) {
    return CodeBlock.of("$S", text);
  }

  static CodeBlock cast(TypeName type, CodeBlock value) {
    return type.equals(ClassName.OBJECT) ? value : CodeBlock.of("($T) $L", type, value);
  }

  /** What NULL arrives as. */
  static CodeBlock absent(ValueModel value) {
    return value.empty().orElse(CodeBlock.of("null"));
  }

  /** Casts an {@code Object} that holds a Java value, or null for NULL. */
  static CodeBlock castOrAbsent(ValueModel value, CodeBlock source) {
    return value
        .empty()
        .map(
            empty ->
                CodeBlock.of("$L == null ? $L : $L", source, empty, cast(value.java(), source)))
        .orElse(cast(value.java(), source));
  }

  /** A call of a static method. */
  static CodeBlock call(TypeName owner, String method, CodeBlock... arguments) {
    return CodeBlock.of("$T.$N($L)", owner, method, CodeBlock.join(List.of(arguments), ", "));
  }

  static CodeBlock statement(CodeBlock expression) {
    return CodeBlock.builder().addStatement(expression).build();
  }

  static TypeName erased(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(erased(array.componentType()));
    }
    return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
  }

  /** {@code Long} for {@code long}, as getters and setters spell it. */
  static String accessor(TypeName primitive) {
    return Names.capitalized(primitive.toString());
  }

  /** A short name for a type, such as {@code PointList}, to name helper methods by. */
  static String label(ValueModel value) {
    String label;
    if (value instanceof ListValue list) {
      label = label(list.element()) + (list.isArray() ? "Array" : list.isSet() ? "Set" : "List");
    } else if (value instanceof MapValue map) {
      label = label(map.key()) + "To" + label(map.value());
    } else if (erased(value.java()) instanceof ClassName named) {
      label = named.simpleName();
    } else {
      label = value.java().isPrimitive() ? accessor(value.java()) : "Bytes";
    }
    return label.length() > LONGEST_LABEL ? "Nested" : label;
  }

  /** Declares {@code values}, an array with {@code size} slots. */
  static void declareArray(MethodSpec.Builder method, ArrayTypeName array, String size) {
    TypeName base = erased(array.componentType());
    String brackets = "";
    while (base instanceof ArrayTypeName inner) {
      base = inner.componentType();
      brackets += "[]";
    }
    if (!erased(array).equals(array)) {
      method.addAnnotation(suppress("unchecked", "rawtypes"));
    }
    method.addStatement("$T values = new $T[$L]$L", array, base, size, brackets);
  }

  /** A class literal for each type. */
  static List<CodeBlock> classes(List<? extends TypeName> types) {
    return types.stream().map(type -> CodeBlock.of("$T.class", type)).toList();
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

  static AnnotationSpec suppress(String... warnings) {
    CodeBlock names = Stream.of(warnings).map(Syntax::text).collect(CodeBlock.joining(", "));
    return AnnotationSpec.builder(SuppressWarnings.class)
        .addMember("value", warnings.length == 1 ? "$L" : "{$L}", names)
        .build();
  }

  /** Starts a public method. */
  static MethodSpec.Builder method(String name, TypeName returns) {
    return MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC).returns(returns);
  }

  /** Starts an override of a public method. */
  static MethodSpec.Builder override(String name, TypeName returns) {
    return method(name, returns).addAnnotation(Override.class);
  }

  /** Starts an override of a protected method. */
  static MethodSpec.Builder hook(String name, TypeName returns) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .returns(returns);
  }
}
