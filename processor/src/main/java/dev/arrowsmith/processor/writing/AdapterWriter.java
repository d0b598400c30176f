package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the classes of one SQL function that PySpark registers by their names. */
final class AdapterWriter {
  private AdapterWriter() {}

  /** {@code entries} is an expression for the entry classes of all overloads. */
  static void write(Output output, List<FunctionModel> overloads, CodeBlock entries) {
    Set<String> written = new HashSet<>();
    for (FunctionModel function : overloads) {
      for (Map.Entry<String, Integer> adapter : output.model.adapters(function).entrySet()) {
        if (!written.add(adapter.getKey())) {
          continue;
        }
        // public static final class WeightedMean extends UdafAdapter { ... }
        boolean scalar = function instanceof ScalarFunction;
        String registration = scalar ? "registerJavaFunction" : "registerJavaUDAF";
        TypeSpec.Builder type =
            TypeSpec.classBuilder(adapter.getKey())
                .addJavadoc("$L for {@code $L}.\n", output.link(function), registration)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(Api.glue(scalar ? "UdfAdapter" : "UdafAdapter"))
                .addMethod(Syntax.constructor(entries));
        if (scalar) {
          implementUdf(type, adapter.getValue(), inferable(overloads));
        }
        output.spark.type().addType(type.build());
      }
    }
  }

  /**
   * The Java type from which Spark infers the return type exactly. Failing that it is Object, from
   * which Spark infers an empty struct that the runtime replaces with the true type.
   */
  private static TypeName inferable(List<FunctionModel> overloads) {
    List<Kind> kinds =
        overloads.stream().map(f -> f.resultType().kind().inSql()).distinct().toList();
    return kinds.size() == 1
        ? Leaf.inferable(kinds.get(0)).orElse(ClassName.OBJECT)
        : ClassName.OBJECT;
  }

  // public static final class Bmi extends UdfAdapter implements UDF2<Object, Object, Double> {...}
  private static void implementUdf(TypeSpec.Builder type, int arity, TypeName result) {
    TypeName[] typeArguments = new TypeName[arity + 1];
    Arrays.fill(typeArguments, ClassName.OBJECT);
    typeArguments[arity] = result;
    ClassName udf = ClassName.get("org.apache.spark.sql.api.java", "UDF" + arity);

    MethodSpec.Builder call = Syntax.override("call", result);
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 1; i <= arity; i++) {
      call.addParameter(Object.class, "argument" + i);
      arguments.add(Syntax.name("argument" + i));
    }
    CodeBlock value = CodeBlock.of("invoke($L)", Syntax.commas(arguments));
    call.addStatement("return $L", Syntax.cast(result, value));
    type.addSuperinterface(ParameterizedTypeName.get(udf, typeArguments)).addMethod(call.build());
  }
}
