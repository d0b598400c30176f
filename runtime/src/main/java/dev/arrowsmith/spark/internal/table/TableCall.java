package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import java.io.Serializable;

/**
 * What analysis decided about a call.
 *
 * @param schema the output's columns
 */
record TableCall(
    TableDefinition definition,
    String name,
    ValueType schema,
    boolean isVolatile,
    ResultLimits limits,
    boolean showValues)
    implements Serializable {

  TableSignature signature() {
    return definition.signature();
  }

  Parameter parameter(int position) {
    return signature().call().parameters().get(position);
  }

  CallSite newSite() {
    return new CallSite(name, signature().call().method(), limits, showValues);
  }

  @Override
  public String toString() {
    return name;
  }
}
