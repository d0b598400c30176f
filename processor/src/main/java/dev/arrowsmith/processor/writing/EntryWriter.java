package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.processor.model.ValueModel;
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
            .superclass(Api.METHOD_ENTRY);
    boolean keepsKernel = function.needsSetUp() && !function.isBatch();
    if (keepsKernel) {
      type.addField(kernel, "kernel", Modifier.PRIVATE);
    }
    type.addMethod(constructor()).addMethod(open(keepsKernel));
    function.returned().ifPresent(returned -> type.addMethod(call(returned)));
    output.spark.type().addType(type.build());
    output.descriptor.add("scalar", function, entry);
    return entry;
  }

  // super(HealthArrow.BmiKernel.SIGNATURE, Health.class, double.class, double.class);
  private MethodSpec constructor() {
    List<TypeName> types = new ArrayList<>(List.of(output.owner));
    types.addAll(function.erasedTypes());
    return Syntax.constructor(CodeBlock.of("$T.SIGNATURE,$W$L", kernel, Syntax.classes(types)));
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
    List<CodeBlock> shown = new ArrayList<>();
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
    return Syntax.guarded(
        method, output.sparkWrites.returning(returned, call), Syntax.failure(shown));
  }

  private CodeBlock read(ValueParameter parameter, CodeBlock stored) {
    return output.sparkReads.argument(parameter, stored, typeOf(parameter));
  }

  private CodeBlock typeOf(SqlParameter parameter) {
    return CodeBlock.of("argumentType($L)", sqlParameters.indexOf(parameter));
  }
}
