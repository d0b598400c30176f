package dev.arrowsmith.runtime.spi;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.Volatility;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What SQL knows of one Java method.
 *
 * @param method the Java method, qualified by its class, for messages
 */
public record Signature(
    String name,
    String method,
    ValueType result,
    List<Parameter> parameters,
    Volatility volatility,
    Set<Trait> traits)
    implements Serializable {

  /** A way in which a function differs from a static method on values. */
  public enum Trait {
    /** The method takes Arrow vectors. */
    BATCH,
    /** An instance or a constant must be built before the first call. */
    SET_UP,
    /** The method is called on an instance. */
    INSTANCE,
    /** The method returns a primitive. */
    NEVER_RETURNS_NULL
  }

  public static Signature of(
      String name, String method, ValueType result, Parameter... parameters) {
    return new Signature(name, method, result, List.of(parameters), Volatility.INFERRED, Set.of());
  }

  public Signature with(Volatility declared) {
    return new Signature(name, method, result, parameters, declared, traits);
  }

  public Signature with(Trait... all) {
    return new Signature(name, method, result, parameters, volatility, Set.of(all));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The parameter that the argument at {@code position} belongs to. */
  public Parameter parameterAt(int position) {
    return parameters.get(Math.min(position, parameters.size() - 1));
  }

  /** The type of one value as the method gets it: a row method's varargs come as one array. */
  public ValueType valueType(Parameter parameter) {
    boolean packed = parameter.isVariadic() && (parameter.isConstant() || !has(Trait.BATCH));
    return packed ? ValueType.array(parameter.type()) : parameter.type();
  }

  /** The parameters whose values arrive in vectors. */
  public List<Parameter> columns() {
    List<Parameter> columns = new ArrayList<>(parameters);
    columns.removeIf(Parameter::isConstant);
    return columns;
  }

  @Override
  public String toString() {
    return parameters.stream().map(Parameter::toString).collect(joining(", ", name + "(", ") -> "))
        + result;
  }
}
