package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.arrowsmith.processor.model.Arity;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;

/** Writes the {@code Column} methods of a function: one per number of arguments that it takes. */
final class ColumnMethods {
  private ColumnMethods() {}

  /**
   * @param overloads the SQL parameters of each overload
   * @param body gives the expression to return for a comma-separated list of columns
   */
  static void write(
      Output output,
      String name,
      CodeBlock link,
      List<List<SqlParameter>> overloads,
      UnaryOperator<CodeBlock> body) {
    Set<Integer> written = new HashSet<>();
    for (List<SqlParameter> parameters : overloads) {
      Arity arity = Arity.of(parameters);
      // One method on Column... serves every variadic overload; analysis checks the count.
      if (arity.variadic() && written.add(-1)) {
        output
            .spark
            .type()
            .addMethod(
                start(name, link)
                    .addParameter(ArrayTypeName.of(Api.COLUMN), "arguments")
                    .varargs()
                    .addStatement("return $L", body.apply(CodeBlock.of(", arguments")))
                    .build());
      }
      for (int count = arity.required(); !arity.variadic() && count <= arity.declared(); count++) {
        if (written.add(count)) {
          output
              .spark
              .type()
              .addMethod(fixed(output, start(name, link), parameters.subList(0, count), body));
        }
      }
    }
  }

  private static MethodSpec fixed(
      Output output,
      MethodSpec.Builder method,
      List<SqlParameter> parameters,
      UnaryOperator<CodeBlock> body) {
    NameAllocator names = Syntax.locals(output.owner);
    CodeBlock.Builder columns = CodeBlock.builder();
    for (SqlParameter parameter : parameters) {
      String name = names.newName(parameter.javaName());
      method.addParameter(Api.COLUMN, name);
      columns.add(",$W$N", name);
    }
    return method.addStatement("return $L", body.apply(columns.build())).build();
  }

  private static MethodSpec.Builder start(String name, CodeBlock link) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("A call of $L. It needs no registration.\n", link)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(Api.COLUMN);
  }
}
