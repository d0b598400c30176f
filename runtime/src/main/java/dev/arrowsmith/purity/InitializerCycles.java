package dev.arrowsmith.purity;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Refuses constants of classes whose static initializers need each other. Their values depend on
 * which class a JVM happens to touch first.
 */
final class InitializerCycles {
  private InitializerCycles() {}

  /** Takes the classes whose constants a function reads, directly or through other constants. */
  static void check(Map<Class<?>, Trail> holders, ClassFiles classes, Findings findings) {
    Map<Class<?>, Predicate<Class<?>>> triggered = new HashMap<>();
    BiPredicate<Class<?>, Class<?>> needs =
        (type, other) ->
            triggered.computeIfAbsent(type, key -> Footprint.triggeredBy(key, classes)).test(other);
    holders.forEach(
        (type, trail) -> {
          for (Class<?> other : holders.keySet()) {
            if (other != type && needs.test(type, other) && needs.test(other, type)) {
              findings.obstacle(
                  "reads a constant of "
                      + ClassFiles.nameOf(type)
                      + ", whose static initializer and that of "
                      + ClassFiles.nameOf(other)
                      + " need each other",
                  trail);
            }
          }
        });
  }
}
