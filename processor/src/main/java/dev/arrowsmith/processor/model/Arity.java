package dev.arrowsmith.processor.model;

import dev.arrowsmith.processor.model.ParameterModel.Argument;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import java.util.List;

/** How many arguments a method takes: {@code required} to {@code declared}, or more if variadic. */
public record Arity(int required, int declared, boolean variadic) {
  public static Arity of(List<? extends SqlParameter> parameters) {
    List<Argument> arguments = parameters.stream().map(SqlParameter::argument).toList();
    long required =
        arguments.stream().filter(a -> !a.variadic() && a.defaultSql().isEmpty()).count();
    return new Arity(
        (int) required, arguments.size(), arguments.stream().anyMatch(Argument::variadic));
  }

  public boolean accepts(int count) {
    return count >= required && (variadic || count <= declared);
  }
}
