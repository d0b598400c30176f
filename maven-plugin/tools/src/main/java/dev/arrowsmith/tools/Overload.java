package dev.arrowsmith.tools;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * One Java method of a SQL function, of any kind.
 *
 * @param owner the user's class
 * @param text the signature as {@code DESCRIBE FUNCTION} shows it
 * @param tables the positions of table parameters, whose types are structs of their columns
 * @param key the type of a table function's {@code @Key} parameter
 */
public record Overload(
    Kind kind,
    Class<?> owner,
    Signature signature,
    String text,
    String doc,
    Set<Integer> tables,
    Optional<ValueType> key,
    Optional<Method> method) {

  /** How a function is called. */
  public enum Kind {
    SCALAR,
    AGGREGATE,
    TABLE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public String name() {
    return signature.name();
  }

  public List<Parameter> parameters() {
    return signature.parameters();
  }

  /** The name, and the parameters' types too if {@code others} has that name again. */
  public String label(List<Overload> others) {
    if (others.stream().filter(other -> other.name().equals(name())).count() == 1) {
      return name();
    }
    return parameters().stream()
        .map(parameter -> parameter.type() + (parameter.isVariadic() ? "..." : ""))
        .collect(joining(", ", name() + "(", ")"));
  }
}
