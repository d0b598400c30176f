package dev.arrowsmith.purity;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.random.Randomness;
import dev.arrowsmith.runtime.internal.PerClass;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides from bytecode whether a function's results may be folded and reused.
 *
 * <p>The proof keeps one invariant: no shared mutable object gets into the call's hands, except
 * constant tables, whose every use is followed. All other objects are the call's own, so writes to
 * them need no tracking. No user code runs, not even a static initializer.
 */
public final class Purity {
  private static final ClassValue<Map<Method, Judgement>> VERDICTS = perClass();
  private static final ClassValue<Map<Method, Optional<String>>> HARMS = perClass();
  private static final ClassValue<Map<Method, Optional<String>>> HARMS_IF_DECLARED = perClass();

  private Purity() {}

  /** The declared volatility, or else the proved one. {@code INFERRED} means that none is known. */
  public static Volatility effective(Volatility declared, Supplier<Method> method) {
    return declared == Volatility.INFERRED ? of(method.get()).volatility() : declared;
  }

  /**
   * Whether a call on constants may run on the driver: the function is pure, and the static
   * initializers that it would trigger there are harmless.
   */
  public static boolean mayFold(Volatility declared, Supplier<Method> method) {
    return effective(declared, method) == Volatility.PURE && harm(declared, method).isEmpty();
  }

  /** The verdict and its reason, for {@code DESCRIBE FUNCTION EXTENDED}. */
  public static String describe(Volatility declared, Supplier<Method> method) {
    Optional<String> harm =
        effective(declared, method) == Volatility.PURE ? harm(declared, method) : Optional.empty();
    return verdict(declared, method) + harm.map(why -> "\nNot folded, because " + why).orElse("");
  }

  private static String verdict(Volatility declared, Supplier<Method> method) {
    if (declared != Volatility.INFERRED) {
      return declared + " (declared)";
    }
    Judgement verdict = of(method.get());
    return switch (verdict.volatility()) {
      case PURE -> "PURE (proved)";
      case VOLATILE -> "VOLATILE (inferred). The function " + verdict.reason();
      case INFERRED -> "not proved pure, so called for every row. The function " + verdict.reason();
    };
  }

  /**
   * Judges a user's method, with the constructors of the records it takes and the accessors of
   * those it returns. Arguments not marked {@code @Const} must be fresh for each call, and the
   * receiver of an instance method must come from its declaring class's no-argument constructor.
   * Thread-safe; never throws.
   */
  static Judgement of(Method method) {
    return VERDICTS
        .get(method.getDeclaringClass())
        .computeIfAbsent(method, key -> orElse(() -> analyze(key), Judgement::unproven));
  }

  /**
   * Why a static initializer that a call may trigger must not run on the driver, if one must not.
   * An author who declares the function pure vouches for the libraries that it calls. Thread-safe;
   * never throws.
   */
  private static Optional<String> harm(Volatility declared, Supplier<Method> function) {
    Method method = function.get();
    Class<?> owner = method.getDeclaringClass();
    boolean vouched = declared == Volatility.PURE;
    Predicate<Class<?>> trusted = type -> vouched && !ClassFiles.sameOrigin(type, owner);
    return (vouched ? HARMS_IF_DECLARED : HARMS)
        .get(owner)
        .computeIfAbsent(method, key -> orElse(() -> Footprint.harmOf(key, trusted), Optional::of));
  }

  private static Judgement analyze(Method method) {
    ClassFiles classes = new ClassFiles();
    Judgement proved = new Proof(classes).verdictOn(method);
    return proved.volatility() == Volatility.PURE
        ? proved
        : Randomness.drawnBy(method, classes)
            .map(draw -> new Judgement(Volatility.VOLATILE, draw))
            .orElse(proved);
  }

  private static <T> T orElse(Supplier<T> analysis, Function<String, T> failed) {
    try {
      return analysis.get();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return failed.apply("its bytecode could not be analyzed: " + e);
    }
  }

  private static <T> ClassValue<Map<Method, T>> perClass() {
    return new PerClass<>(type -> new ConcurrentHashMap<>());
  }
}
