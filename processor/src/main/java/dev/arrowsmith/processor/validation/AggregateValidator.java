package dev.arrowsmith.processor.validation;

import dev.arrowsmith.processor.diagnostic.CommonMessage;
import dev.arrowsmith.processor.model.FunctionModel;
import java.util.Optional;
import javax.lang.model.element.Element;

/** Turns the annotated members of one class into models. */
final class AggregateValidator {
  private final Context context;

  AggregateValidator(Context context) {
    this.context = context;
  }

  Optional<FunctionModel> validate(Element member) {
    context.reporter().error(member, CommonMessage.INTERNAL_ERROR, "this kind is not built yet");
    return Optional.empty();
  }
}
