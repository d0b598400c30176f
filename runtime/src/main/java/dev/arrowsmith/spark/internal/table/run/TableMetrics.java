package dev.arrowsmith.spark.internal.table.run;

import java.io.Serializable;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** What the Spark UI shows for a table function. */
public record TableMetrics(
    SQLMetric inputRows,
    SQLMetric outputRows,
    SQLMetric groups,
    SQLMetric batches,
    SQLMetric time,
    SQLMetric spilled)
    implements Serializable {

  public static TableMetrics create(SparkContext context) {
    return new TableMetrics(
        SQLMetrics.createMetric(context, "number of input rows"),
        SQLMetrics.createMetric(context, "number of output rows"),
        SQLMetrics.createMetric(context, "number of groups"),
        SQLMetrics.createMetric(context, "number of batches in and out"),
        SQLMetrics.createNanoTimingMetric(context, "time in the function (sampled)", -1),
        SQLMetrics.createSizeMetric(context, "spill size", -1));
  }

  public Map<String, SQLMetric> byName() {
    return Map.of(
        "numInputRows",
        inputRows,
        "numOutputRows",
        outputRows,
        "numGroups",
        groups,
        "numBatches",
        batches,
        "functionTime",
        time,
        "spillSize",
        spilled);
  }
}
