package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/**
 * What analysis decided about a call.
 *
 * @param schema the output's columns as the function sees them
 * @param output the same as Spark sees them
 */
public record TableCall(
    TableDefinition definition,
    String name,
    ValueType schema,
    StructType output,
    boolean isVolatile,
    ResultLimits limits,
    boolean showValues)
    implements Serializable {

  public TableSignature signature() {
    return definition.signature();
  }

  public Parameter parameter(int position) {
    return signature().call().parameters().get(position);
  }

  public Seq<Attribute> newOutput() {
    return Scala.seq(Scala.<Attribute>list(DataTypeUtils.toAttributes(output)));
  }

  public CallSite newSite() {
    return new CallSite(name, signature().call().method(), limits, showValues);
  }

  @Override
  public String toString() {
    return name;
  }
}
