package dev.arrowsmith.processor.validation;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.Const;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.AggregateState;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.Header;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.internal.FunctionKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Turns an {@code @ArrowUdaf} class, and the whole-group methods of one class, into models. */
final class AggregateValidator extends FunctionValidator {
  AggregateValidator(Context context) {
    super(context, FunctionKind.AGGREGATE, ArrowUdaf.class);
  }

  @Override
  List<FunctionModel> read(Header header, Element member) {
    return member instanceof TypeElement type
        ? mergeable(header, type)
        : wholeGroup(header, (ExecutableElement) member);
  }

  private List<FunctionModel> wholeGroup(Header header, ExecutableElement method) {
    if (header.needsInstance()
        || Members.isVoid(method)
        || Members.parametersWith(Const.class, method).equals(method.getParameters())) {
      reporter.error(method, Message.GROUP_METHOD_SHAPE);
      return List.of();
    }
    return functions(header, List.of(overload(header, method)), Optional.empty(), result(method));
  }

  private List<FunctionModel> mergeable(Header header, TypeElement type) {
    if (!checkClass(type)) {
      return List.of();
    }
    List<ExecutableElement> methods = Members.methods(type, context.elements());
    AggregateState state = new StateReader(context).read(methods);
    List<MethodModel> adds = new ArrayList<>();
    for (ExecutableElement add : find(methods, "add", method -> true, Message.NO_ADD)) {
      requireVoid(add);
      adds.add(overload(header, add));
    }
    find(methods, "merge", this::takesOwnType, Message.NO_MERGE).forEach(this::requireVoid);
    Predicate<ExecutableElement> isGetter =
        method -> method.getParameters().isEmpty() && !Members.isVoid(method);
    Optional<ExecutableElement> getter =
        find(methods, "result", isGetter, Message.NO_AGGREGATE_RESULT).stream().findFirst();
    return functions(header, adds, Optional.of(state), getter.flatMap(this::result));
  }

  private static List<FunctionModel> functions(
      Header header,
      List<MethodModel> methods,
      Optional<AggregateState> state,
      Optional<ValueModel> result) {
    return methods.stream()
        .<FunctionModel>flatMap(
            method ->
                result.map(value -> new AggregateFunction(header, method, state, value)).stream())
        .toList();
  }

  /** Returns whether the class's members are worth reading. */
  private boolean checkClass(TypeElement type) {
    Reporter trial = new Reporter();
    context.with(trial).requireInstantiable(type);
    if (trial.count() > 0 || type.getKind() != ElementKind.CLASS) {
      reporter.error(type, Message.NOT_A_STATE_CLASS, type.getSimpleName());
    }
    if (context.home().isUnnamed() && !type.getNestingKind().isNested()) {
      reporter.error(type, Message.AGGREGATE_NEEDS_PACKAGE, type.getSimpleName());
    }
    if (context.isA(type.asType(), "java.lang.AutoCloseable")) {
      reporter.error(type, Message.CLOSEABLE_STATE, type.getSimpleName());
    }
    return context.requireAccessible(type, type) && type.getKind() == ElementKind.CLASS;
  }

  /** The usable instance methods of that name. If there is none, reports at the nearest miss. */
  private List<ExecutableElement> find(
      List<ExecutableElement> methods,
      String name,
      Predicate<ExecutableElement> fits,
      Message missing) {
    List<ExecutableElement> named = Members.named(methods, name);
    List<ExecutableElement> usable =
        named.stream()
            .filter(m -> !Members.isStatic(m) && context.canCall(m) && fits.test(m))
            .toList();
    if (usable.isEmpty()) {
      TypeElement type = context.owner();
      reporter.error(named.isEmpty() ? type : named.get(0), missing, type.getSimpleName());
    }
    return usable;
  }

  private boolean takesOwnType(ExecutableElement method) {
    TypeMirror own = context.owner().asType();
    return method.getParameters().size() == 1
        && context.types().isAssignable(own, context.typeOf(method.getParameters().get(0)));
  }

  private void requireVoid(ExecutableElement method) {
    if (!Members.isVoid(method)) {
      reporter.error(method, Message.MUST_BE_VOID, method.getSimpleName());
    }
  }

  private MethodModel overload(Header header, ExecutableElement element) {
    int errors = reporter.count();
    MethodModel method = new ParameterReader(context, header, element).read();
    if (reporter.count() == errors) {
      requireNewOverload(header, method, element, Message.SAME_AGGREGATE_OVERLOAD);
    }
    return method;
  }
}
