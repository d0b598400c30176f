package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.JavaExec;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.table.run.InputRows;
import dev.arrowsmith.spark.internal.table.run.PartitionScope;
import dev.arrowsmith.spark.internal.table.run.TableMetrics;
import dev.arrowsmith.spark.internal.table.run.TableTask;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** What the two physical nodes of table functions share. */
@SuppressWarnings("serial")
abstract class TableExec extends JavaExec {
  private static final ClassTag<InternalRow> ROWS = Scala.tag(InternalRow.class);

  private @Nullable TableMetrics metrics;

  private interface Reader<T> extends Serializable {
    InputRows read(scala.collection.Iterator<T> values);
  }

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
  final RDD<InternalRow> execute(TableTask task, boolean mayReadColumns) {
    SparkPlan child = children().head();
    SparkPlan stage = child instanceof WholeStageCodegenExec fused ? fused.child() : child;
    SQLMetric counted = tableMetrics().inputRows();
    if (mayReadColumns && stage instanceof ColumnarToRowExec transition) {
      // Spark offers columns only to a node that also gives columns. Rows would cost a copy each.
      return execute(
          task,
          transition.child().executeColumnar(),
          batches -> InputRows.ofBatches(batches, counted));
    }
    return execute(task, child.execute(), rows -> InputRows.ofRows(rows, counted));
  }

  private static <T> RDD<InternalRow> execute(TableTask task, RDD<T> input, Reader<T> reader) {
    PartitionScope.Shared shared = new PartitionScope.Shared(input.getNumPartitions());
    return mapPartitions(
        input,
        ROWS,
        (index, values) ->
            task.run(new PartitionScope(index, shared), List.of(reader.read(values))));
  }

  /** Runs {@code task} on the matching partitions of both children. */
  final RDD<InternalRow> executeZipped(TableTask task) {
    SQLMetric counted = tableMetrics().inputRows();
    RDD<InternalRow> first = children().head().execute();
    PartitionScope.Shared shared = new PartitionScope.Shared(first.getNumPartitions());
    PartitionEvaluatorFactory<InternalRow, InternalRow> evaluators =
        () ->
            (partition, sides) ->
                task.run(
                    new PartitionScope(partition, shared),
                    Scala.list(sides).stream()
                        .map(rows -> InputRows.ofRows(rows, counted))
                        .toList());
    return first.zipPartitionsWithEvaluator(children().last().execute(), evaluators, ROWS);
  }
}
