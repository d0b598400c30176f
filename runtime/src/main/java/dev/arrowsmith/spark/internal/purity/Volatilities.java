package dev.arrowsmith.spark.internal.purity;

import dev.arrowsmith.Volatility;
import java.lang.reflect.Method;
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

  /** The verdict and its reason, for {@code DESCRIBE FUNCTION EXTENDED}. */
  public static String describe(Volatility declared, Supplier<Method> method) {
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
