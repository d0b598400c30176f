package dev.arrowsmith.processor.model;

import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import java.util.List;

/**
 * The parameters of a method that takes an aggregate's rows. For a whole group's array or list, the
 * argument describes one element and the value all of them.
 */
public record AggregateInput(List<ParameterModel> parameters) {
  /** The parameters of one kind, in order. */
  public <T extends ParameterModel> List<T> parameters(Class<T> kind) {
    return parameters.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public List<ConstParameter> constants() {
    return parameters(ConstParameter.class);
  }

  /** The SQL parameters that are not constants. */
  public List<SqlParameter> columns() {
    return parameters(SqlParameter.class).stream()
        .filter(parameter -> !(parameter instanceof ConstParameter))
        .toList();
  }

  public boolean takesVectors() {
    return !parameters(VectorParameter.class).isEmpty();
  }
}
