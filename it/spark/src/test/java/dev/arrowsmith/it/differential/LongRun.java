package dev.arrowsmith.it.differential;

import java.util.List;
import org.apache.spark.SparkContext;

/** Spares a long run the work that Spark does around each query. Other tests would miss it. */
final class LongRun {
  private LongRun() {}

  static void trim(SparkContext context) {
    // Each scan copies and serializes Hadoop's thousand defaults.
    context.hadoopConfiguration().clear();
    context.hadoopConfiguration().set("parquet.hadoop.vectored.io.enabled", "false");
    // They keep the history for a UI that is off.
    List.copyOf(context.listenerBus().listeners()).stream()
        .filter(listener -> listener.getClass().getName().endsWith("AppStatusListener"))
        .forEach(context::removeSparkListener);
  }

  /**
   * Without isolation, each copy that Spark makes of a session lists its jars for every task, and
   * deletes them when it is collected. The executor has long had the originals.
   */
  static void forgetJars(SparkContext context) {
    context.addedJars().clear();
  }
}
