package dev.arrowsmith.spark.internal.table;

import java.io.Serializable;

/**
 * A call on each row of an input.
 *
 * @param outer whether a row that gets no output is kept, with NULLs
 */
public record LateralSpec(TableCall call, boolean outer) implements Serializable {
  @Override
  public String toString() {
    return call.name() + (outer ? " OUTER" : "");
  }
}
