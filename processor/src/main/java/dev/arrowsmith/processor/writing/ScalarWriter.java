package dev.arrowsmith.processor.writing;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.CodeBlock;
import com.squareup.javapoet.MethodSpec;
import com.squareup.javapoet.ParameterizedTypeName;
import com.squareup.javapoet.TypeName;
import com.squareup.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Adapters;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.processor.model.SqlKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes everything for the scalar functions of a class. */
final class ScalarWriter {
  private final Output output;
  private final Map<String, List<ScalarFunction>> overloads = new LinkedHashMap<>();

  ScalarWriter(Output output) {
    this.output = output;
    for (ScalarFunction function : output.model.functions(ScalarFunction.class)) {
      overloads.computeIfAbsent(function.sqlName(), name -> new ArrayList<>()).add(function);
    }
    for (List<ScalarFunction> group : overloads.values()) {
      for (ScalarFunction function : group) {
        Adapters.of(output.memberName(function), group).keySet().forEach(output.spark::reserve);
      }
    }
  }

  void write() {
    for (List<ScalarFunction> group : overloads.values()) {
      List<CodeBlock> classes = new ArrayList<>();
      for (ScalarFunction function : group) {
        ClassName kernel = new KernelWriter(output, function).write();
        classes.add(CodeBlock.of("$T.class", new EntryWriter(output, function, kernel).write()));
      }
      CodeBlock entries = CodeBlock.of("$T.of($L)", List.class, Syntax.commas(classes));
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
    List<SqlKind> kinds =
        group.stream().map(f -> f.resultType().kind().inSql()).distinct().toList();
    return kinds.size() == 1
        ? Leaf.inferable(kinds.get(0)).orElse(TypeName.OBJECT)
        : TypeName.OBJECT;
  }

  // public static final class Bmi extends UdfAdapter implements UDF2<Object, Object, Double> { ...
  // }
  private void writeAdapter(
      String name, int arity, TypeName result, CodeBlock link, CodeBlock entries) {
    TypeName[] typeArguments = new TypeName[arity + 1];
    Arrays.fill(typeArguments, TypeName.OBJECT);
    typeArguments[arity] = result;
    CodeBlock cast =
        result.equals(TypeName.OBJECT) ? CodeBlock.of("") : CodeBlock.of("($T) ", result);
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
                .addField(Syntax.serialVersion())
                .addMethod(
                    MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("super($L)", entries)
                        .build())
                .addMethod(
                    call.addStatement("return $Linvoke($L)", cast, Syntax.commas(arguments))
                        .build())
                .build());
  }
}
