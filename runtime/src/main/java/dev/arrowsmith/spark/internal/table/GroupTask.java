package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.function.ConstantValues;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A call on tables, ready to be sent to executors. */
record GroupTask(
    GroupedCall grouped,
    List<Expression> arguments,
    List<Side> sides,
    Settings.BatchLimits limits,
    TableMetrics metrics)
    implements TableExec.Task {

  /** One table's columns, which the function sees as {@code type}, and its keys. */
  record Side(ValueType type, List<BoundReference> columns, List<BoundReference> keys)
      implements Serializable {}

  @Override
  public scala.collection.Iterator<InternalRow> run(Partition partition, List<InputRows> inputs) {
    if (ConstantValues.skipCalls(grouped.call().signature().call(), arguments)) {
      partition.end();
      return Scala.<InternalRow>seqOf().iterator();
    }
    return TableCursor.over(new GroupCalls(this, partition, inputs), partition);
  }

  OpenTable setUp() {
    return new OpenTable(
        grouped.call(), arguments, sides.stream().map(Side::columns).toList(), 0, null, metrics);
  }
}
