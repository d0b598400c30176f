package dev.arrowsmith.spark.internal.function;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.catalyst.Errors;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;

/**
 * Arguments fitted to one overload of a function.
 *
 * @param overload the position of the chosen signature
 * @param arguments one per parameter, in order and of its type; a batch method's varargs one each
 * @param costs how far each argument, as the call gave them, had to be cast
 */
public record Binding(int overload, List<Expression> arguments, List<Integer> costs) {

  /** Chooses among {@code signatures}, or throws an analysis error that shows them. */
  public static Binding choose(
      String name, List<Signature> signatures, List<Expression> arguments) {
    List<Binding> fitting = new ArrayList<>();
    StringBuilder reasons = new StringBuilder();
    for (int i = 0; i < signatures.size(); i++) {
      try {
        fitting.add(bind(i, signatures.get(i), arguments));
      } catch (Mismatch mismatch) {
        reasons.append("\n  ").append(signatures.get(i)).append(": ").append(mismatch.getMessage());
      }
    }
    if (fitting.isEmpty()) {
      throw Errors.analysis("Cannot call " + describe(name, arguments) + " as" + reasons);
    }
    List<Binding> best =
        fitting.stream()
            .filter(a -> fitting.stream().noneMatch(b -> b.beats(a, signatures)))
            .toList();
    if (best.size() > 1) {
      throw Errors.analysis(
          describe(name, arguments)
              + " fits several overloads equally well. Choose one with a CAST:"
              + best.stream().map(b -> "\n  " + signatures.get(b.overload)).collect(joining()));
    }
    return best.get(0);
  }

  /** The call with its argument types, for messages. */
  public static String describe(String name, List<Expression> arguments) {
    return arguments.stream()
        .map(
            a ->
                (a instanceof NamedArgumentExpression named ? named.key() + " => " : "")
                    + (a.resolved() ? a.dataType().sql() : "?"))
        .collect(joining(", ", name + "(", ")"));
  }

  private static Binding bind(int overload, Signature signature, List<Expression> given)
      throws Mismatch {
    List<List<Expression>> arranged = ArgumentOrder.arrange(signature.parameters(), given);
    IdentityHashMap<Expression, Integer> costs = new IdentityHashMap<>();
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < arranged.size(); i++) {
      Parameter parameter = signature.parameters().get(i);
      List<Expression> coerced = new ArrayList<>();
      for (Expression argument : arranged.get(i)) {
        Coercion coercion = coercion(parameter, argument);
        costs.merge(argument, coercion.cost(), Integer::sum);
        // Beside a table, a session variable comes under an alias, which Spark never folds.
        coerced.add(
            coercion.apply(
                parameter.isConstant() && argument instanceof Alias alias
                    ? alias.child()
                    : argument));
      }
      boolean packed = !signature.valueType(parameter).equals(parameter.type());
      arguments.addAll(packed ? List.of(PackedArguments.of(parameter, coerced)) : coerced);
    }
    List<Integer> inCallOrder =
        given.stream()
            .map(
                a ->
                    costs.getOrDefault(
                        a instanceof NamedArgumentExpression named ? named.value() : a, 0))
            .toList();
    return new Binding(overload, arguments, inCallOrder);
  }

  /** How {@code argument} comes to the parameter's type, if it may stand there. */
  public static Coercion coercion(Parameter parameter, Expression argument) throws Mismatch {
    if (!argument.resolved()) {
      throw new Mismatch(parameter.name() + " must be a value, not " + argument.prettyName());
    }
    if (parameter.isConstant() && !ConstantValues.isConstant(argument)) {
      throw new Mismatch(parameter.name() + " must be a constant, such as a literal");
    }
    return Coercion.of(argument.dataType(), parameter.type(), parameter.name());
  }

  /**
   * No argument is cast further and one less far; or all alike, with fewer varargs and defaults.
   */
  private boolean beats(Binding other, List<Signature> signatures) {
    if (costs.equals(other.costs)) {
      return looseness(signatures) < other.looseness(signatures);
    }
    return IntStream.range(0, costs.size()).allMatch(i -> costs.get(i) <= other.costs.get(i));
  }

  private int looseness(List<Signature> signatures) {
    List<Parameter> parameters = signatures.get(overload).parameters();
    if (parameters.stream().anyMatch(Parameter::isVariadic)) {
      return 2;
    }
    return parameters.size() > costs.size() ? 1 : 0;
  }
}
