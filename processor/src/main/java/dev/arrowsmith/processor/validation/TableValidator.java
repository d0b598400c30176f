package dev.arrowsmith.processor.validation;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Key;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.diagnostic.TableMessage;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.TableFunction;
import dev.arrowsmith.processor.model.TableFunction.Emission;
import dev.arrowsmith.processor.model.TableFunction.Step;
import dev.arrowsmith.processor.model.TableFunction.Unit;
import dev.arrowsmith.processor.model.TableParameter;
import dev.arrowsmith.processor.model.TableParameter.GroupKey;
import dev.arrowsmith.runtime.internal.type.Ddl;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Turns the {@code @ArrowUdtf} members of one class into models. */
final class TableValidator {
  private final Context context;
  private final Reporter reporter;
  private final Set<String> overloads = new HashSet<>();

  TableValidator(Context context) {
    this.context = context;
    this.reporter = context.reporter();
  }

  Optional<FunctionModel> validate(Element member) {
    int errors = reporter.count();
    String sqlName = FunctionNames.checked(member, ArrowUdtf.class, reporter);
    boolean isClass = member instanceof TypeElement;
    List<ExecutableElement> evals =
        isClass ? methods(member, "eval") : List.of((ExecutableElement) member);
    if (evals.size() != 1) {
      reporter.error(member, TableMessage.EVAL_METHOD, evals.size());
      return Optional.empty();
    }
    ExecutableElement eval = evals.get(0);
    if (isClass || !eval.getModifiers().contains(Modifier.STATIC)) {
      context.requireInstantiable(FunctionNames.owner(member), member);
    }
    Optional<ExecutableElement> terminate = optionalMethod(member, "terminate");
    Optional<ExecutableElement> analyze = optionalMethod(member, "analyze");
    Step evalStep =
        new TableParameters(context, eval, analyze.map(AnalyzeMethods::valueNames).orElse(Set.of()))
            .read();
    Optional<Step> terminateStep = terminate.flatMap(this::terminate);
    Optional<Emission> emission = emission(eval, terminate);
    if (reporter.count() > errors || emission.isEmpty()) {
      return Optional.empty();
    }

    TableFunction function =
        new TableFunction(
            sqlName,
            FunctionNames.javaName(member),
            Javadoc.of(member, context.elements()),
            member.getAnnotation(ArrowUdtf.class).volatility().name(),
            isClass,
            evalStep,
            terminateStep,
            emission.get(),
            analyze.map(method -> AnalyzeMethods.read(context, method, evalStep)));
    checkOutput(function, eval);
    checkKeys(function, eval);
    terminate.ifPresent(method -> checkKeys(function, method));
    checkOverload(function, member);
    return reporter.count() > errors ? Optional.empty() : Optional.of(function);
  }

  /** A class's own methods of that name, or else those that it inherits. */
  private List<ExecutableElement> methods(Element member, String name) {
    if (!(member instanceof TypeElement type)) {
      return List.of();
    }
    List<ExecutableElement> own = named(type.getEnclosedElements(), name);
    return own.isEmpty() ? named(Members.methods(type, context.elements()), name) : own;
  }

  private static List<ExecutableElement> named(List<? extends Element> members, String name) {
    return ElementFilter.methodsIn(members).stream()
        .filter(method -> method.getSimpleName().contentEquals(name))
        .toList();
  }

  private Optional<ExecutableElement> optionalMethod(Element member, String name) {
    List<ExecutableElement> found = methods(member, name);
    if (found.size() > 1) {
      reporter.error(found.get(1), TableMessage.REPEATED_METHOD, name);
    }
    return found.stream().findFirst();
  }

  private Optional<Step> terminate(ExecutableElement method) {
    int errors = reporter.count();
    for (VariableElement parameter : method.getParameters()) {
      if (parameter.getAnnotation(Key.class) == null
          && !TableOutputs.isSink(context, parameter)
          && !context.isA(context.typeOf(parameter), "org.apache.arrow.memory.BufferAllocator")) {
        reporter.error(parameter, TableMessage.TERMINATE_PARAMETER, parameter.getSimpleName());
      }
    }
    return reporter.count() > errors
        ? Optional.empty()
        : Optional.of(new TableParameters(context, method, Set.of()).read());
  }

  private Optional<Emission> emission(
      ExecutableElement eval, Optional<ExecutableElement> terminate) {
    int errors = reporter.count();
    Optional<Emission> first = TableOutputs.of(context, eval);
    Optional<Emission> last = terminate.flatMap(method -> TableOutputs.of(context, method));
    if (first.isEmpty() || last.isEmpty()) {
      if (first.isEmpty() && last.isEmpty() && reporter.count() == errors) {
        reporter.error(eval, TableMessage.NO_OUTPUT);
      }
      return first.or(() -> last);
    }
    boolean oneSchema = first.get().schema().isEmpty() || last.get().schema().isEmpty();
    if (oneSchema ? first.get().unit() != last.get().unit() : !first.equals(last)) {
      reporter.error(
          terminate.orElseThrow(),
          TableMessage.OUTPUTS_DIFFER,
          describe(last.get()),
          describe(first.get()));
    }
    return first.get().schema().isPresent() ? first : last;
  }

  private static String describe(Emission emission) {
    return emission
        .record()
        .map(record -> record.java().toString())
        .orElse(
            emission.unit().name().toLowerCase(Locale.ROOT)
                + emission.schema().map(schema -> " of " + Ddl.text(schema)).orElse(""));
  }

  private void checkOutput(TableFunction function, ExecutableElement eval) {
    Emission emission = function.emission();
    boolean likeInput = emission.unit() == Unit.BATCHES && !function.tables().isEmpty();
    if (function.takesVectors() && emission.unit() != Unit.BATCHES) {
      reporter.error(eval, TableMessage.VECTORS_NEED_BATCHES);
    } else if (emission.schema().isEmpty() && function.analyze().isEmpty() && !likeInput) {
      reporter.error(eval, TableMessage.NO_SCHEMA);
    }
  }

  private void checkKeys(TableFunction function, ExecutableElement method) {
    List<? extends VariableElement> keys =
        method.getParameters().stream().filter(p -> p.getAnnotation(Key.class) != null).toList();
    for (VariableElement key : keys) {
      GroupKey first = function.key().orElseThrow();
      if (function.tables().isEmpty()
          || keys.indexOf(key) > 0
          || !first.value().java().equals(Context.javaType(context.typeOf(key)))
          || first.nullable() != context.isNullable(key, false)) {
        reporter.error(key, Key.class, TableMessage.MISPLACED_KEY);
      }
    }
  }

  private void checkOverload(TableFunction function, Element member) {
    String types =
        function.eval().parameters(TableParameter.Given.class).stream()
            .map(
                p ->
                    (p instanceof TableParameter.Table ? "table " : "")
                        + p.sql().argument().typeText())
            .collect(joining(", "));
    if (!overloads.add(function.sqlName() + "(" + types)) {
      reporter.error(member, TableMessage.SAME_TABLE_OVERLOAD, function.sqlName(), types);
    }
  }
}
