package dev.arrowsmith.purity;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;

/**
 * The user's code that one call runs.
 *
 * @param conversions all that builds the arguments and takes the result apart, if the method's
 *     signature does not show it
 */
public record Subject(Method method, List<Executable> conversions) {
  /** A method whose signature shows all that is run for it. */
  public Subject(Method method) {
    this(method, List.of());
  }
}
