package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import java.io.Serializable;

/**
 * What analysis decided about a call of any kind. It is part of what tells two calls apart.
 *
 * @param name the name under which the function was called
 * @param volatility {@code INFERRED} where neither purity nor volatility is known
 */
public record CallDetails(
    Definition definition,
    String name,
    Volatility volatility,
    ResultLimits limits,
    boolean showValues)
    implements Serializable {

  public Signature signature() {
    return definition.signature();
  }

  public boolean isVolatile() {
    return volatility == Volatility.VOLATILE;
  }

  public CallSite newSite() {
    return new CallSite(name, signature().method(), limits, showValues);
  }
}
