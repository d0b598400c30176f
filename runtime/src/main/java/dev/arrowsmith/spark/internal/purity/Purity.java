package dev.arrowsmith.spark.internal.purity;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides from bytecode whether a function's results may be folded and reused.
 *
 * <p>The proof keeps one invariant: no shared mutable object gets into the call's hands, except
 * constant tables, whose every use is followed. All other objects are the call's own, so writes to
 * them need no tracking. No user code runs, not even a static initializer.
 */
public final class Purity {
  private static final ClassValue<Map<Method, Verdict>> VERDICTS =
      new ClassValue<>() {
        @Override
        protected Map<Method, Verdict> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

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

  private static Verdict analyze(Method method) {
    try {
      return new Proof(method).verdict();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return new Verdict(Verdict.Kind.UNPROVEN, "its bytecode could not be analyzed: " + e);
    }
  }
}
