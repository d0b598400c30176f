package dev.arrowsmith.purity;

import dev.arrowsmith.Volatility;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.Supplier;

/** Combines what a function declares with what its bytecode shows. */
public final class Volatilities {
  private Volatilities() {}

  /** The declared volatility, or else the proved one. {@code INFERRED} means that none is known. */
  public static Volatility effective(Volatility declared, Supplier<Method> method) {
    if (declared != Volatility.INFERRED) {
      return declared;
    }
    return switch (Purity.of(method.get()).kind()) {
      case PURE -> Volatility.PURE;
      case VOLATILE -> Volatility.VOLATILE;
      case UNPROVEN -> Volatility.INFERRED;
    };
  }

  /**
   * Whether a call on constants may run on the driver: the function is pure, and the static
   * initializers that it would trigger there are harmless.
   */
  public static boolean mayFold(Volatility declared, Supplier<Method> method) {
    return effective(declared, method) == Volatility.PURE && harm(declared, method).isEmpty();
  }

  private static Optional<String> harm(Volatility declared, Supplier<Method> method) {
    return Purity.harmOfInitializers(method.get(), declared == Volatility.PURE);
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
    Verdict verdict = Purity.of(method.get());
    return switch (verdict.kind()) {
      case PURE -> "PURE (proved)";
      case VOLATILE -> "VOLATILE (inferred). The function " + verdict.reason();
      case UNPROVEN -> "not proved pure, so called for every row. The function " + verdict.reason();
    };
  }
}
