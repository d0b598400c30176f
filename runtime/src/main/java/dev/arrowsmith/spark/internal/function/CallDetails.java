package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.spi.AnyValue;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.spi.FunctionEntry;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Map;

/**
 * What analysis decided about a call of any kind. It is part of what tells two calls apart.
 *
 * @param name the name under which the function was called
 * @param variables the type of each variable, by name
 * @param volatility {@code INFERRED} where neither purity nor volatility is known
 */
public record CallDetails(
    Definition definition,
    String name,
    Map<String, AnyValue.Type> variables,
    Volatility volatility,
    ResultLimits limits,
    ZoneId zone,
    boolean showValues)
    implements Serializable {

  /**
   * The definition's, in which each variable has its type. Keep it, if it is needed for each row.
   */
  public Signature signature() {
    return definition.signature().bind(variables);
  }

  public boolean isVolatile() {
    return volatility == Volatility.VOLATILE;
  }

  public CallSite newSite() {
    return new CallSite(name, definition.signature().method(), limits, zone, showValues);
  }

  public FunctionEntry newEntry() {
    FunctionEntry entry = (FunctionEntry) Definition.instantiate(definition.entryClass());
    entry.useZone(zone);
    return entry;
  }
}
