package dev.arrowsmith.processor.validation;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.processor.model.TableFunction.Analyzed;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Matches the parameters of a table function's {@code analyze} to those of its {@code eval}. */
final class AnalyzeMethods {
  private static final ClassName SCHEMA =
      ClassName.get("org.apache.arrow.vector.types.pojo", "Schema");
  private static final ClassName FIELD = SCHEMA.peerClass("Field");

  private AnalyzeMethods() {}

  /** The names of the arguments that {@code analyze} takes as values. */
  static Set<String> valueNames(ExecutableElement analyze) {
    return analyze.getParameters().stream()
        .filter(p -> !List.of(SCHEMA, FIELD).contains(Context.javaType(p.asType())))
        .map(p -> p.getSimpleName().toString())
        .collect(Collectors.toSet());
  }

  static List<Analyzed> read(Context context, ExecutableElement analyze, MethodModel eval) {
    context.requireAccessible(analyze, analyze);
    if (!Members.isStatic(analyze)
        || !Context.className(analyze.getReturnType()).equals("dev.arrowsmith.runtime.Analysis")) {
      context.reporter().error(analyze, Message.ANALYZE_SHAPE);
    }
    List<SqlParameter> arguments = eval.arguments();
    List<String> names = arguments.stream().map(SqlParameter::javaName).toList();
    List<Analyzed> analyzed = new ArrayList<>();
    for (VariableElement parameter : analyze.getParameters()) {
      String name = parameter.getSimpleName().toString();
      int position = names.indexOf(name);
      TypeName type = Context.javaType(parameter.asType());
      List<TypeName> allowed = position < 0 ? List.of() : typesFor(arguments.get(position));
      if (allowed.contains(type)) {
        analyzed.add(new Analyzed(position, type, allowed.indexOf(type) > 0));
      } else {
        String fix =
            position < 0 ? "Name it one of " + names + "." : "Make it one of " + allowed + ".";
        context.reporter().error(parameter, Message.ANALYZE_PARAMETER, name, fix);
      }
    }
    return List.copyOf(analyzed);
  }

  /** The type of the argument's description, and then that of its value if it has one. */
  private static List<TypeName> typesFor(SqlParameter argument) {
    if (argument instanceof ConstParameter constant) {
      return List.of(FIELD, constant.value().java());
    }
    return List.of(argument instanceof TableParameter ? SCHEMA : FIELD);
  }
}
