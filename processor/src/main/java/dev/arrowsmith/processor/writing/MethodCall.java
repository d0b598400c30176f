package dev.arrowsmith.processor.writing;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.CodeBlock;
import dev.arrowsmith.processor.model.ParameterModel;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ScalarFunction;
import java.util.List;
import java.util.function.Function;

/** Writes the call of a scalar function's method, which both paths share. */
final class MethodCall {
  private MethodCall() {}

  /**
   * @param kernel an expression for the kernel that holds the instance and the constants
   * @param arguments the expression for each parameter that is not a constant
   */
  static CodeBlock of(
      ClassName owner,
      ScalarFunction function,
      String kernel,
      Function<ParameterModel, CodeBlock> arguments) {
    List<CodeBlock> values =
        function.parameters().stream()
            .map(
                parameter ->
                    parameter instanceof ConstParameter constant
                        ? CodeBlock.of("$L.$N", kernel, SetUpFields.field(constant))
                        : arguments.apply(parameter))
            .toList();
    CodeBlock receiver =
        function.isStatic() ? CodeBlock.of("$T", owner) : CodeBlock.of("$L.instance", kernel);
    return CodeBlock.of("$L.$N($L)", receiver, function.javaName(), Syntax.commas(values));
  }
}
