package dev.arrowsmith.spark.internal.scalar.reuse;

import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** A metric that a plan node shows and the calls above it count in. It tells no two plans apart. */
public record CallsSaved(SQLMetric metric) implements Serializable {
  public static CallsSaved create(SparkContext context) {
    return new CallsSaved(SQLMetrics.createMetric(context, "calls saved"));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CallsSaved;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
