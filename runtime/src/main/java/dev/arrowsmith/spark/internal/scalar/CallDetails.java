package dev.arrowsmith.spark.internal.scalar;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.spark.internal.function.BoundTypes;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * What analysis decided about a call.
 *
 * @param bound follows from the arguments, and is no part of equality
 * @param volatility {@code INFERRED} where neither purity nor volatility is known
 * @param reusable whether it is both right and worthwhile to keep results
 * @param callsSaved counts the memo's hits, if the call can have a memo; no part of equality
 * @param siteId shared by the copies that Spark makes of one call, and no part of equality
 */
record CallDetails(
    ScalarDefinition definition,
    BoundTypes bound,
    String name,
    Volatility volatility,
    ResultLimits limits,
    boolean showValues,
    boolean reusable,
    @Nullable LongAccumulator callsSaved,
    UUID siteId)
    implements Serializable {
  CallSite newSite() {
    return new CallSite(name, definition.signature().method(), limits, showValues);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CallDetails that && identity().equals(that.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  private List<Object> identity() {
    return List.of(definition, name, volatility, limits, showValues);
  }
}
