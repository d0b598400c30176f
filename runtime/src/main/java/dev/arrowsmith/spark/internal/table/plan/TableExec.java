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
    InputRows read(scala.collection.Iterator<T> values, SQLMetric counted);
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

  /** Runs {@code task} on the children, from an only child's columns if it has them and may. */
  final RDD<InternalRow> execute(TableTask task, boolean mayReadColumns) {
    SparkPlan child = children().head();
    SparkPlan stage = child instanceof WholeStageCodegenExec fused ? fused.child() : child;
    if (mayReadColumns && stage instanceof ColumnarToRowExec transition) {
      // Spark offers columns only to a node that also gives columns. Rows would cost a copy each.
      return execute(task, List.of(transition.child().executeColumnar()), InputRows::ofBatches);
    }
    return execute(
        task, Scala.list(children()).stream().map(SparkPlan::execute).toList(), InputRows::ofRows);
  }

  private static <T> RDD<InternalRow> execute(
      TableTask task, List<RDD<T>> inputs, Reader<T> reader) {
    RDD<T> first = inputs.get(0);
    PartitionScope.Shared shared = new PartitionScope.Shared(first.getNumPartitions());
    SQLMetric counted = task.metrics().inputRows();
    PartitionEvaluatorFactory<T, InternalRow> evaluators =
        () ->
            (index, sides) ->
                task.run(
                    index,
                    shared,
                    Scala.list(sides).stream().map(side -> reader.read(side, counted)).toList());
    return inputs.size() == 1
        ? first.mapPartitionsWithEvaluator(evaluators, ROWS)
        : first.zipPartitionsWithEvaluator(inputs.get(1), evaluators, ROWS);
  }
}
