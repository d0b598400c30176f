package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** What the two physical nodes of table functions share. */
@SuppressWarnings("serial")
abstract class TableExec extends SparkPlan {
  private @Nullable TableMetrics metrics;

  /** Runs the function on one partition. */
  interface Task extends Serializable {
    scala.collection.Iterator<InternalRow> run(int partition, List<InputRows> inputs);
  }

  /** The arguments of the public constructor, through which Spark copies the node. */
  abstract List<Object> parts();

  final synchronized TableMetrics tableMetrics() {
    if (metrics == null) {
      metrics = TableMetrics.create(sparkContext());
    }
    return metrics;
  }

  @Override
  public final scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return Scala.map(tableMetrics().byName());
  }

  /** Runs {@code task} on the only child, from its columns if it has them and that is allowed. */
  final RDD<InternalRow> execute(Task task, boolean mayReadColumns) {
    SparkPlan child = children().head();
    SparkPlan stage = child instanceof WholeStageCodegenExec fused ? fused.child() : child;
    SQLMetric counted = tableMetrics().inputRows();
    if (mayReadColumns && stage instanceof ColumnarToRowExec transition) {
      // Spark offers columns only to a node that also gives columns. Rows would cost a copy each.
      return map(
          transition.child().executeColumnar(),
          (partition, batches) ->
              task.run((int) partition, List.of(InputRows.ofBatches(batches, counted))));
    }
    return map(
        child.execute(),
        (partition, rows) -> task.run((int) partition, List.of(InputRows.ofRows(rows, counted))));
  }

  /** Runs {@code task} on the matching partitions of both children. */
  final RDD<InternalRow> executeZipped(Task task) {
    SQLMetric counted = tableMetrics().inputRows();
    PartitionFunction<scala.collection.Iterator<InternalRow>, InternalRow> zip =
        (left, right) ->
            task.run(
                TaskContext.getPartitionId(),
                List.of(InputRows.ofRows(left, counted), InputRows.ofRows(right, counted)));
    ClassTag<InternalRow> rows = Scala.tag(InternalRow.class);
    return children().head().execute().zipPartitions(children().last().execute(), zip, rows, rows);
  }

  private interface PartitionFunction<A, B>
      extends Function2<A, scala.collection.Iterator<B>, scala.collection.Iterator<InternalRow>>,
          Serializable {}

  private static <T> RDD<InternalRow> map(RDD<T> input, PartitionFunction<Object, T> function) {
    return input.mapPartitionsWithIndex(function, false, Scala.tag(InternalRow.class));
  }

  @Override
  public final int productArity() {
    return parts().size();
  }

  @Override
  public final Object productElement(int index) {
    return parts().get(index);
  }

  @Override
  public final scala.collection.immutable.List<Tuple2<String, org.json4s.JValue>> jsonFields() {
    return Scala.<Tuple2<String, org.json4s.JValue>>seqOf().toList();
  }

  @Override
  public final boolean canEqual(Object other) {
    return other != null && other.getClass() == getClass();
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof TableExec that && canEqual(that) && parts().equals(that.parts());
  }

  @Override
  public final int hashCode() {
    return super.hashCode();
  }
}
