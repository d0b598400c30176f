package dev.arrowsmith.processor.validation;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Key;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.Header;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ParameterModel.KeyParameter;
import dev.arrowsmith.processor.model.TableFunction;
import dev.arrowsmith.processor.model.TableFunction.Analyzed;
import dev.arrowsmith.processor.model.TableFunction.Emission;
import dev.arrowsmith.processor.model.TableFunction.Unit;
import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.runtime.internal.type.Ddl;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Turns the {@code @ArrowUdtf} members of one class into models. */
final class TableValidator extends FunctionValidator {
  TableValidator(Context context) {
    super(context, FunctionKind.TABLE, ArrowUdtf.class);
  }

  @Override
  List<FunctionModel> read(Header header, Element member) {
    List<ExecutableElement> evals =
        header.isClass() ? methods(member, "eval") : List.of((ExecutableElement) member);
    if (evals.size() != 1) {
      reporter.error(member, Message.EVAL_METHOD, evals.size());
      return List.of();
    }
    ExecutableElement eval = evals.get(0);
    if (header.needsInstance()) {
      context.requireInstantiable(member);
    }
    Optional<ExecutableElement> terminate = optionalMethod(member, "terminate");
    Optional<ExecutableElement> analyze = optionalMethod(member, "analyze");

    ParameterReader reader = new ParameterReader(context, header, eval);
    analyze.map(AnalyzeMethods::valueNames).ifPresent(reader::makeConstant);
    MethodModel method = reader.read();
    Optional<MethodModel> last = terminate.flatMap(found -> terminate(header, found));
    Optional<Emission> emission = emission(eval, terminate);
    if (hasErrors() || emission.isEmpty()) {
      return List.of();
    }
    Optional<List<Analyzed>> analyzed =
        analyze.map(found -> AnalyzeMethods.read(context, found, method));
    TableFunction function = new TableFunction(header, method, last, emission.get(), analyzed);
    checkOutput(function, eval);
    checkKeys(function, eval);
    terminate.ifPresent(found -> checkKeys(function, found));
    requireNewOverload(header, method, member, Message.SAME_TABLE_OVERLOAD);
    return List.of(function);
  }

  /** A class's own methods of that name, or else those that it inherits. */
  private List<ExecutableElement> methods(Element member, String name) {
    if (!(member instanceof TypeElement type)) {
      return List.of();
    }
    List<ExecutableElement> own = Members.named(type.getEnclosedElements(), name);
    return own.isEmpty() ? Members.named(Members.methods(type, context.elements()), name) : own;
  }

  private Optional<ExecutableElement> optionalMethod(Element member, String name) {
    List<ExecutableElement> found = methods(member, name);
    if (found.size() > 1) {
      reporter.error(found.get(1), Message.REPEATED_METHOD, name);
    }
    return found.stream().findFirst();
  }

  private Optional<MethodModel> terminate(Header header, ExecutableElement method) {
    int errors = reporter.count();
    for (VariableElement parameter : method.getParameters()) {
      if (parameter.getAnnotation(Key.class) == null
          && !TableOutputs.isSink(context, parameter)
          && !context.isA(context.typeOf(parameter), ParameterReader.ALLOCATOR)) {
        reporter.error(parameter, Message.TERMINATE_PARAMETER, parameter.getSimpleName());
      }
    }
    return reporter.count() > errors
        ? Optional.empty()
        : Optional.of(new ParameterReader(context, header, method).read());
  }

  private Optional<Emission> emission(
      ExecutableElement eval, Optional<ExecutableElement> terminate) {
    int errors = reporter.count();
    Optional<Emission> first = TableOutputs.of(context, eval);
    Optional<Emission> last = terminate.flatMap(method -> TableOutputs.of(context, method));
    if (first.isEmpty() || last.isEmpty()) {
      if (first.isEmpty() && last.isEmpty() && reporter.count() == errors) {
        reporter.error(eval, Message.NO_OUTPUT);
      }
      return first.or(() -> last);
    }
    boolean oneSchema = first.get().schema().isEmpty() || last.get().schema().isEmpty();
    boolean alike =
        first.get().unit() == last.get().unit() && first.get().carried() == last.get().carried();
    if (oneSchema ? !alike : !first.equals(last)) {
      reporter.error(
          terminate.orElseThrow(),
          Message.OUTPUTS_DIFFER,
          describe(last.get()),
          describe(first.get()));
    }
    return first.get().schema().isPresent() ? first : last;
  }

  private static String describe(Emission emission) {
    return (emission.carried() ? "carried " : "")
        + emission
            .record()
            .map(record -> record.java().toString())
            .orElse(
                emission.unit().name().toLowerCase(Locale.ROOT)
                    + emission.schema().map(schema -> " of " + Ddl.text(schema)).orElse(""));
  }

  private void checkOutput(TableFunction function, ExecutableElement eval) {
    Emission emission = function.emission();
    boolean likeInput = emission.unit() == Unit.BATCHES && !function.method().tables().isEmpty();
    if (emission.carried() && function.method().tables().size() != 1) {
      reporter.error(eval, Message.CARRIED_NEEDS_ONE_TABLE);
    } else if (emission.carried() && !function.has(Feature.TAKES_CARRIED)) {
      reporter.error(eval, Message.NOTHING_TO_CARRY);
    } else if (function.method().takesVectors() && emission.unit() != Unit.BATCHES) {
      reporter.error(eval, Message.VECTORS_NEED_BATCHES);
    } else if (function.isGeneric()
        && (emission.schema().isEmpty() || function.analyze().isPresent())) {
      reporter.error(eval, Message.GENERIC_SCHEMA);
    } else if (emission.schema().isEmpty() && function.analyze().isEmpty() && !likeInput) {
      reporter.error(eval, Message.NO_SCHEMA);
    }
  }

  private void checkKeys(TableFunction function, ExecutableElement method) {
    List<VariableElement> keys = Members.parametersWith(Key.class, method);
    for (VariableElement key : keys) {
      KeyParameter first = function.key().orElseThrow();
      if (function.method().tables().isEmpty()
          || keys.indexOf(key) > 0
          || !first.value().java().equals(Context.javaType(context.typeOf(key)))
          || first.nullable()
              != (first.value().empty().isPresent() || context.isNullable(key, false))) {
        reporter.error(key, Key.class, Message.MISPLACED_KEY);
      }
    }
  }
}
