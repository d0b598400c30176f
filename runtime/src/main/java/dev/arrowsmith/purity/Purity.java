package dev.arrowsmith.purity;

import dev.arrowsmith.runtime.internal.PerClass;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Decides from bytecode whether a function's results may be folded and reused.
 *
 * <p>The proof keeps one invariant: no shared mutable object gets into the call's hands, except
 * constant tables, whose every use is followed. All other objects are the call's own, so writes to
 * them need no tracking. No user code runs, not even a static initializer.
 */
public final class Purity {
  private static final ClassValue<Map<Method, Verdict>> VERDICTS = perClass();
  private static final ClassValue<Map<Method, Optional<String>>> HARMS = perClass();
  private static final ClassValue<Map<Method, Optional<String>>> HARMS_IF_DECLARED = perClass();

  private Purity() {}

  /**
   * Judges a user's method, with the constructors of the records it takes and the accessors of
   * those it returns. Arguments not marked {@code @Const} must be fresh for each call, and the
   * receiver of an instance method must come from its declaring class's no-argument constructor.
   * Thread-safe; never throws.
   */
  public static Verdict of(Method method) {
    return VERDICTS.get(method.getDeclaringClass()).computeIfAbsent(method, Purity::analyze);
  }

  /**
   * Why a static initializer that a call may trigger must not run on the driver, if one must not.
   * Thread-safe; never throws.
   *
   * @param declaredPure whether its author vouches for the function, and so for the libraries that
   *     it calls
   */
  static Optional<String> harmOfInitializers(Method method, boolean declaredPure) {
    Class<?> owner = method.getDeclaringClass();
    Predicate<Class<?>> trusted = type -> declaredPure && !ClassFiles.sameOrigin(type, owner);
    return (declaredPure ? HARMS_IF_DECLARED : HARMS)
        .get(owner)
        .computeIfAbsent(method, key -> findHarm(key, trusted));
  }

  private static Optional<String> findHarm(Method method, Predicate<Class<?>> trusted) {
    try {
      return Footprint.harmOf(method, trusted);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return Optional.of("its bytecode could not be analyzed: " + e);
    }
  }

  private static Verdict analyze(Method method) {
    try {
      ClassFiles classes = new ClassFiles();
      Verdict proved = new Proof(method, classes).verdict();
      return proved.kind() == Verdict.Kind.PURE
          ? proved
          : Randomness.drawnBy(method, classes)
              .map(draw -> new Verdict(Verdict.Kind.VOLATILE, draw))
              .orElse(proved);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return new Verdict(Verdict.Kind.UNPROVEN, "its bytecode could not be analyzed: " + e);
    }
  }

  private static <T> ClassValue<Map<Method, T>> perClass() {
    return new PerClass<>(type -> new ConcurrentHashMap<>());
  }
}
