package dev.arrowsmith.processor.model;

import dev.arrowsmith.runtime.spi.Signature.Trait;
import dev.arrowsmith.runtime.spi.ValueType;

/** One overload of a SQL function, valid and ready to be written. */
public sealed interface FunctionModel permits ScalarFunction, AggregateFunction, TableFunction {
  Header header();

  /** The method that takes the arguments: the annotated one, or a class's add or eval. */
  MethodModel method();

  /** For a table function, a struct of its columns, which is empty if each call decides them. */
  ValueType resultType();

  /** Whether the generated signature states this of the function. */
  boolean has(Trait trait);
}
