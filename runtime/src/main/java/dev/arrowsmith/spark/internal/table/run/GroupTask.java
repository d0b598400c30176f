package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.function.ConstantValues;
import dev.arrowsmith.spark.internal.table.GroupSpec;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A call on tables, ready to be sent to executors. */
public record GroupTask(
    GroupSpec grouped,
    List<Expression> arguments,
    List<Side> sides,
    Settings.BatchLimits limits,
    TableMetrics metrics)
    implements TableTask {

  /** One table's columns, which the function sees as {@code type}, and its keys. */
  public record Side(ValueType type, List<BoundReference> columns, List<BoundReference> keys)
      implements Serializable {}

  @Override
  public scala.collection.Iterator<InternalRow> run(
      PartitionScope partition, List<InputRows> inputs) {
    if (ConstantValues.skipCalls(grouped.call().signature().call(), arguments)) {
      partition.end();
      return Scala.<InternalRow>seqOf().iterator();
    }
    return TableCursor.over(new GroupFeed(this, partition, inputs), partition);
  }

  OpenTable setUp() {
    return new OpenTable(
        grouped.call(), arguments, sides.stream().map(Side::columns).toList(), 0, null, metrics);
  }
}
