package dev.arrowsmith.spark.internal.scalar.kernel;

import java.io.Serializable;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** What the Spark UI shows for an {@link ArrowKernelExec}. */
record KernelMetrics(SQLMetric rows, SQLMetric batches, SQLMetric time) implements Serializable {
  static KernelMetrics create(SparkContext context) {
    return new KernelMetrics(
        SQLMetrics.createMetric(context, "number of rows given to kernels"),
        SQLMetrics.createMetric(context, "number of batches"),
        SQLMetrics.createNanoTimingMetric(context, "time in kernels", -1));
  }

  Map<String, SQLMetric> byName() {
    return Map.of("numKernelRows", rows, "numBatches", batches, "kernelTime", time);
  }

  void addBatch(int size, long startNanos) {
    rows.add(size);
    batches.add(1);
    time.add(System.nanoTime() - startNanos);
  }
}
