package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Adapters;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes everything for the scalar functions of a class. */
final class ScalarWriter {
  private final Output output;
  private final List<List<ScalarFunction>> overloads;

  ScalarWriter(Output output) {
    this.output = output;
    this.overloads = output.model.overloads(ScalarFunction.class);
    for (List<ScalarFunction> group : overloads) {
      for (ScalarFunction function : group) {
        Adapters.of(output.memberName(function), group).keySet().forEach(output.spark::reserve);
      }
    }
  }

  void write() {
    for (List<ScalarFunction> group : overloads) {
      List<ClassName> classes = new ArrayList<>();
      for (ScalarFunction function : group) {
        ClassName kernel = new KernelWriter(output, function).write();
        classes.add(new EntryWriter(output, function, kernel).write());
      }
      // Inferring the type of a list costs javac more than all the rest of a call.
      CodeBlock entries = classes.size() == 1 ? Syntax.classes(classes) : Syntax.classList(classes);
      List<List<SqlParameter>> parameters =
          group.stream().map(f -> f.parameters(SqlParameter.class)).toList();
      Set<String> written = new HashSet<>();
      for (ScalarFunction function : group) {
        String name = output.memberName(function);
        if (written.add(name)) {
          CodeBlock link = output.link(function.javaName());
          ColumnMethods.write(
              output,
              name,
              link,
              parameters,
              columns -> CodeBlock.of("$T.scalar($L$L)", Api.GLUE_CALLS, entries, columns));
          Adapters.of(name, group)
              .forEach(
                  (adapter, arity) ->
                      writeAdapter(adapter, arity, inferable(group), link, entries));
        }
      }
    }
  }

  /**
   * The Java type from which Spark infers the return type exactly. Failing that it is Object, from
   * which Spark infers an empty struct that the runtime replaces with the true type.
   */
  private static TypeName inferable(List<ScalarFunction> group) {
    List<Kind> kinds = group.stream().map(f -> f.resultType().kind().inSql()).distinct().toList();
    return kinds.size() == 1
        ? Leaf.inferable(kinds.get(0)).orElse(ClassName.OBJECT)
        : ClassName.OBJECT;
  }

  // public static final class Bmi extends UdfAdapter implements UDF2<Object, Object, Double> { ...
  // }
  private void writeAdapter(
      String name, int arity, TypeName result, CodeBlock link, CodeBlock entries) {
    TypeName[] typeArguments = new TypeName[arity + 1];
    Arrays.fill(typeArguments, ClassName.OBJECT);
    typeArguments[arity] = result;
    CodeBlock cast =
        result.equals(ClassName.OBJECT) ? CodeBlock.of("") : CodeBlock.of("($T) ", result);
    ClassName udf = ClassName.get("org.apache.spark.sql.api.java", "UDF" + arity);
    MethodSpec.Builder call = Syntax.override("call", Modifier.PUBLIC, result);
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 1; i <= arity; i++) {
      call.addParameter(Object.class, "argument" + i);
      arguments.add(Syntax.name("argument" + i));
    }
    output
        .spark
        .type()
        .addType(
            TypeSpec.classBuilder(name)
                .addJavadoc("$L for {@code registerJavaFunction}.\n", link)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(Api.UDF_ADAPTER)
                .addSuperinterface(ParameterizedTypeName.get(udf, typeArguments))
                .addMethod(Syntax.constructor(entries))
                .addMethod(
                    call.addStatement("return $Linvoke($L)", cast, Syntax.commas(arguments))
                        .build())
                .build());
  }
}
