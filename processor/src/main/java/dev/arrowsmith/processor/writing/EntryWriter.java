package dev.arrowsmith.processor.writing;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.CodeBlock;
import com.squareup.javapoet.MethodSpec;
import com.squareup.javapoet.NameAllocator;
import com.squareup.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.processor.model.ValueModel;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class in {@code XSpark} through which the runtime reaches one scalar method. */
final class EntryWriter {
  private final Output output;
  private final ScalarFunction function;
  private final ClassName kernel;
  private final List<SqlParameter> sqlParameters;

  EntryWriter(Output output, ScalarFunction function, ClassName kernel) {
    this.output = output;
    this.function = function;
    this.kernel = kernel;
    this.sqlParameters = function.parameters(SqlParameter.class);
  }

  ClassName write() {
    ClassName entry =
        output.spark.newNestedName(Names.capitalized(output.memberName(function)) + "Call");
    TypeSpec.Builder type =
        TypeSpec.classBuilder(entry)
            .addJavadoc(
                "The runtime's way to $L. Not for direct use.\n", output.link(function.javaName()))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .superclass(Api.SCALAR_ENTRY)
            .addMethod(
                Syntax.override("signature", Modifier.PUBLIC, Api.SIGNATURE)
                    .addStatement("return $T.SIGNATURE", kernel)
                    .build());
    boolean keepsKernel = function.needsSetUp() && !function.isBatch();
    if (keepsKernel) {
      type.addField(kernel, "kernel", Modifier.PRIVATE);
    }
    type.addMethod(method()).addMethod(open(keepsKernel));
    function.returned().ifPresent(returned -> type.addMethod(call(returned)));
    output.spark.type().addType(type.build());
    output.descriptor.add("scalar", function, entry);
    return entry;
  }

  // return Health.class.getDeclaredMethod("bmi", double.class, double.class);
  private MethodSpec method() {
    List<CodeBlock> arguments = new ArrayList<>(List.of(CodeBlock.of("$S", function.javaName())));
    function.erasedTypes().forEach(type -> arguments.add(CodeBlock.of("$T.class", type)));
    return Syntax.override("method", Modifier.PUBLIC, ClassName.get(Method.class))
        .addException(NoSuchMethodException.class)
        .addStatement(
            "return $T.class.getDeclaredMethod($L)", output.owner, Syntax.commas(arguments))
        .build();
  }

  // return new HealthArrow.MatchesKernel(site, FromSpark.string(constants[1]));
  private MethodSpec open(boolean keepsKernel) {
    List<CodeBlock> arguments = new ArrayList<>(List.of(Syntax.name("site")));
    for (ConstParameter constant : function.parameters(ConstParameter.class)) {
      CodeBlock stored = CodeBlock.of("constants[$L]", sqlParameters.indexOf(constant));
      arguments.add(
          output.sparkReads.boxed(
              constant.value(),
              stored,
              constant.argument().nullable(),
              typeOf(constant),
              CodeBlock.of("$S", constant.javaName())));
    }
    MethodSpec.Builder method =
        Syntax.override("newKernel", Modifier.PROTECTED, Api.KERNEL)
            .addParameter(Api.CALL_SITE, "site")
            .addParameter(Object[].class, "constants")
            .addStatement(
                keepsKernel ? "kernel = new $T($L)" : "return new $T($L)",
                kernel,
                Syntax.commas(arguments));
    return (keepsKernel ? method.addStatement("return kernel") : method).build();
  }

  // public double call(double kg, double m) { try { return Health.bmi(kg, m); } catch ... }
  private MethodSpec call(ValueModel returned) {
    NameAllocator names = Syntax.locals(output.owner, "kernel", "value", "cause");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("call")
            .addModifiers(Modifier.PUBLIC)
            .returns(SparkWrites.storedType(returned, !returned.java().isPrimitive()));
    List<CodeBlock> shown = new ArrayList<>(List.of(Syntax.name("cause")));
    for (ValueParameter parameter : function.parameters(ValueParameter.class)) {
      String name = names.newName(parameter.javaName(), parameter);
      method.addParameter(
          SparkWrites.storedType(parameter.value(), parameter.argument().nullable()), name);
      shown.add(Syntax.name(name));
    }
    CodeBlock call =
        MethodCall.of(
            output.owner,
            function,
            "kernel",
            p -> read((ValueParameter) p, Syntax.name(names.get(p))));
    return method
        .beginControlFlow("try")
        .addStatement("$T value = $L", returned.java(), call)
        .addStatement(
            "return $L",
            output.sparkWrites.encode(returned, Syntax.name("value"), CodeBlock.of("limits()")))
        .nextControlFlow("catch ($T cause)", Throwable.class)
        .addStatement("throw failure($L)", Syntax.commas(shown))
        .endControlFlow()
        .build();
  }

  private CodeBlock read(ValueParameter parameter, CodeBlock stored) {
    CodeBlock value =
        output.sparkReads.decode(
            parameter.value(), stored, typeOf(parameter), CodeBlock.of("$S", parameter.javaName()));
    return parameter.argument().nullable() && !value.equals(stored)
        ? CodeBlock.of("$L == null ? null : $L", stored, value)
        : value;
  }

  private CodeBlock typeOf(SqlParameter parameter) {
    return CodeBlock.of("argumentType($L)", sqlParameters.indexOf(parameter));
  }
}
