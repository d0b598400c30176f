package dev.arrowsmith.processor.model;

import dev.arrowsmith.runtime.spi.Signature.Trait;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One overload of a SQL function, valid and ready to be written. */
public sealed interface FunctionModel permits ScalarFunction, AggregateFunction, TableFunction {
  Header header();

  /** The method that takes the arguments: the annotated one, or a class's add or eval. */
  MethodModel method();

  /** For a table function, a struct of its columns, which is empty if each call decides them. */
  ValueType resultType();

  /** What the method returns or emits, unless that is vectors or arrays of objects. */
  Optional<ValueModel> resultValue();

  /** The methods that run on executors, other than those for an aggregate's state. */
  default List<MethodModel> steps() {
    return List.of(method());
  }

  /** The Java values that those take. */
  default Stream<ValueModel> takenValues() {
    return steps().stream()
        .flatMap(step -> step.parameters().stream())
        .flatMap(parameter -> parameter.taken().stream());
  }

  /** Whether the generated signature states this of the function. */
  boolean has(Trait trait);

  /** The type variables of the Java values that it takes, with repeats. */
  default Stream<ValueType.Variable> variables() {
    return method().variables();
  }

  /** Whether it has any. Their values are Spark's own, so it then has no code for vectors. */
  default boolean isGeneric() {
    return variables().findAny().isPresent();
  }
}
