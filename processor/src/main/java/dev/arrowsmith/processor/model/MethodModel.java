package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.ParameterModel.Argument;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.KeyParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A user's method that generated code calls.
 *
 * @param erasedTypes its parameter types, by which reflection finds it
 */
public record MethodModel(
    String name,
    boolean isStatic,
    boolean isVoid,
    List<TypeName> erasedTypes,
    List<ParameterModel> parameters) {

  /** The parameters of one kind, in order. */
  public <T extends ParameterModel> List<T> parameters(Class<T> kind) {
    return parameters.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The parameters that SQL sees. */
  public List<SqlParameter> arguments() {
    return parameters(SqlParameter.class);
  }

  public List<ConstParameter> constants() {
    return parameters(ConstParameter.class);
  }

  /** The arguments that are no constants: a value per row, a vector per batch, or a table. */
  public List<SqlParameter> inputs() {
    return arguments().stream().filter(each -> !(each instanceof ConstParameter)).toList();
  }

  public List<TableParameter> tables() {
    return parameters(TableParameter.class);
  }

  public boolean takesVectors() {
    return !parameters(VectorParameter.class).isEmpty();
  }

  /** The type variables of the Java values that it takes, with repeats. */
  public Stream<ValueType.Variable> variables() {
    Stream<ValueType> given =
        arguments().stream()
            .filter(each -> !(each instanceof VectorParameter))
            .map(each -> each.argument().type());
    Stream<ValueType> keys = parameters(KeyParameter.class).stream().map(key -> key.value().sql());
    return Stream.concat(given, keys).flatMap(ValueType::variables);
  }

  public Arity arity() {
    List<Argument> all = arguments().stream().map(SqlParameter::argument).toList();
    long required = all.stream().filter(a -> !a.variadic() && a.defaultSql().isEmpty()).count();
    return new Arity((int) required, all.size(), all.stream().anyMatch(Argument::variadic));
  }

  /** How many arguments it takes: {@code required} to {@code declared}, or more if variadic. */
  public record Arity(int required, int declared, boolean variadic) {
    public boolean accepts(int count) {
      return count >= required && (variadic || count <= declared);
    }
  }
}
