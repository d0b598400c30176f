package dev.arrowsmith.processor.model;

import dev.arrowsmith.runtime.spi.Signature.Trait;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.Optional;

/**
 * One {@code add} method of an {@code @ArrowUdaf} class, or a method on a whole group.
 *
 * @param state empty for a whole-group method
 */
public record AggregateFunction(
    Header header, MethodModel method, Optional<AggregateState> state, ValueModel result)
    implements FunctionModel {

  @Override
  public ValueType resultType() {
    return result.sql();
  }

  @Override
  public Optional<ValueModel> resultValue() {
    return Optional.of(result);
  }

  @Override
  public boolean has(Trait trait) {
    return (trait == Trait.BATCH && method.takesVectors())
        || (trait == Trait.SET_UP && !method.constants().isEmpty());
  }
}
