package dev.arrowsmith.processor.model;

import dev.arrowsmith.processor.model.ParameterModel.OutParameter;
import dev.arrowsmith.runtime.spi.Signature.Trait;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.Optional;

/**
 * An {@code @ArrowUdf} method.
 *
 * @param returned what a row method returns; empty for a batch method
 */
public record ScalarFunction(Header header, MethodModel method, Optional<ValueModel> returned)
    implements FunctionModel {

  @Override
  public ValueType resultType() {
    return returned
        .map(ValueModel::sql)
        .orElseGet(() -> method.parameters(OutParameter.class).get(0).type());
  }

  @Override
  public Optional<ValueModel> resultValue() {
    return returned;
  }

  @Override
  public boolean has(Trait trait) {
    return switch (trait) {
      case BATCH -> returned.isEmpty();
      case SET_UP -> header.needsInstance() || !method.constants().isEmpty();
      case INSTANCE -> header.needsInstance();
      case NEVER_RETURNS_NULL -> returned.isPresent() && returned.get().java().isPrimitive();
      case RETURNS_TABLE, CARRIES_COLUMNS -> false;
    };
  }
}
