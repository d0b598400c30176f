package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.JavaMember;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Bean;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the calls of converters and of the members of beans, and lists them for the runtime. */
final class ConversionCode {
  private ConversionCode() {}

  /** The statements of a method that converts its {@code value}, which {@code field} names. */
  static CodeBlock converting(
      ConvertedValue converted, Optional<CodeBlock> forNull, CodeBlock field) {
    CodeBlock.Builder code = CodeBlock.builder();
    forNull.ifPresent(
        result ->
            code.beginControlFlow("if (value == null)")
                .addStatement("return $L", result)
                .endControlFlow());
    CodeBlock call = CodeBlock.of("return $L;\n", converted.conversion().expression());
    return code.add(converted.conversion().member().isEmpty() ? call : guarded(call, field))
        .build();
  }

  /** The statements that return a bean, given an expression for each of its components. */
  static CodeBlock building(RecordValue record, Bean bean, List<CodeBlock> reads) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (int i = 0; i < reads.size(); i++) {
      Component part = record.components().get(i);
      code.addStatement("$T $L = $L", part.value().java(), local(part.javaName()), reads.get(i));
    }
    CodeBlock taken = Syntax.commas(bean.taken().stream().map(ConversionCode::local).toList());
    CodeBlock.Builder calls =
        CodeBlock.builder().addStatement("$1T bean = new $1T($2L)", record.java(), taken);
    for (Component part : record.components()) {
      CodeBlock value = local(part.javaName());
      switch (part.access()) {
        case FIELD -> calls.addStatement("bean.$N = $L", part.member(), value);
        case SETTER -> calls.addStatement("bean.$N($L)", part.member(), value);
        // It may return a copy.
        case FLUENT_SETTER -> calls.addStatement("bean = bean.$N($L)", part.member(), value);
        default -> {}
      }
    }
    CodeBlock name = Syntax.text(Syntax.label(record));
    return code.add(guarded(calls.addStatement("return bean").build(), name)).build();
  }

  private static CodeBlock local(String property) {
    return Syntax.name(NameAllocator.toJavaIdentifier(property + "Value"));
  }

  /** Reads a component of the record or bean in the variable {@code value}. */
  static CodeBlock getting(Component part) {
    return switch (part.access()) {
      case FIELD -> CodeBlock.of("value.$N", part.member());
      case THROWING_GETTER ->
          CodeBlock.of(
              "$T.<$T>get(() -> value.$N(), $S)",
              Api.JAVA_FORMS,
              part.value().java().box(),
              part.member(),
              part.javaName());
      default -> CodeBlock.of("value.$N()", part.member());
    };
  }

  private static CodeBlock guarded(CodeBlock statements, CodeBlock field) {
    return CodeBlock.builder()
        .beginControlFlow("try")
        .add(statements)
        .nextControlFlow("catch ($T cause)", Throwable.class)
        .addStatement("throw $T.failure(cause, $L)", Api.JAVA_FORMS, field)
        .endControlFlow()
        .build();
  }

  /** An entry's {@code conversions}, if the function has a converter or a bean. */
  static Optional<MethodSpec> listing(FunctionModel function) {
    List<ValueModel> taken = function.takenValues().flatMap(ValueModel::withParts).toList();
    List<ValueModel> given =
        function.resultValue().stream().flatMap(ValueModel::withParts).toList();
    List<CodeBlock> listed = new ArrayList<>();
    Stream.concat(taken.stream(), given.stream())
        .flatMap(ConversionCode::members)
        .forEach(member -> listed.add(lookUp(member)));
    if (listed.isEmpty() && given.stream().noneMatch(ValueModel::isBean)) {
      return Optional.empty();
    }
    // The signature may not show the records and enums inside those either.
    for (ValueModel value : taken) {
      if (value instanceof RecordValue && !value.isBean()) {
        listed.add(CodeBlock.of("canonicalConstructor($T.class)", Syntax.erased(value.java())));
      } else if (value instanceof LeafValue leaf && leaf.leaf() == Leaf.ENUM) {
        listed.add(lookUp(value.java(), "values"));
      }
    }
    for (ValueModel value : given) {
      if (value instanceof RecordValue record && !value.isBean()) {
        record.components().forEach(part -> listed.add(lookUp(value.java(), part.member())));
      }
    }
    return Optional.of(
        Syntax.override("conversions", ParameterizedTypeName.get(List.class, Executable.class))
            .addException(NoSuchMethodException.class)
            .addStatement(
                "return $T.<$T>of($L)",
                List.class,
                Executable.class,
                Syntax.lines(listed.stream().distinct().toList()))
            .build());
  }

  private static Stream<JavaMember> members(ValueModel value) {
    if (value instanceof RecordValue record) {
      return record.bean().stream().flatMap(bean -> bean.members().stream());
    }
    return value instanceof ConvertedValue converted
        ? converted.conversion().member().stream()
        : Stream.empty();
  }

  private static CodeBlock lookUp(TypeName owner, String method) {
    return lookUp(new JavaMember(Syntax.erased(owner), method, List.of()));
  }

  private static CodeBlock lookUp(JavaMember member) {
    List<CodeBlock> types = Syntax.classes(member.erasedTypes());
    CodeBlock named = CodeBlock.of("$T.class, $S", member.owner(), member.name());
    return member.isConstructor()
        ? CodeBlock.of("$T.class.getDeclaredConstructor($L)", member.owner(), Syntax.commas(types))
        : CodeBlock.of("method($L)", Syntax.commas(named, types));
  }
}
