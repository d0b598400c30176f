package dev.arrowsmith.tools.check;

import dev.arrowsmith.spark.internal.catalyst.Settings;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** One way for Spark to run a query. */
record RunSettings(String mode, int batchRows) {
  private static final int LARGE = 10_000;

  static final RunSettings FUSED = new RunSettings("fused", LARGE);
  static final RunSettings KERNEL = new RunSettings("kernel", LARGE);

  /** Large batches come first, since they show a fault on the fewest rows. */
  static final List<RunSettings> ALL =
      List.of(
          KERNEL,
          FUSED,
          new RunSettings("auto", 3),
          new RunSettings("kernel", 2),
          new RunSettings("kernel", 1));

  void apply(SparkSession spark) {
    spark.conf().set(Settings.MODE, mode);
    spark.conf().set("spark.sql.execution.arrow.maxRecordsPerBatch", batchRows);
  }

  @Override
  public String toString() {
    return "mode " + mode + ", batches of " + batchRows;
  }
}
