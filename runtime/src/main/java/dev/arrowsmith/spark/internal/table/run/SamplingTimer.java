package dev.arrowsmith.spark.internal.table.run;

import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.metric.SQLMetric;

/**
 * Times the steps of a function, and notices when its task has been cancelled. Reading the clock
 * costs more than a small step, so while steps are small it times one in many and scales that up.
 */
final class SamplingTimer {
  private static final long SMALL_NANOS = 5_000;
  // A prime, so that the samples do not fall in step with a pattern in the data.
  private static final int LONGEST_STRIDE = 251;

  private final SQLMetric time;
  private final TaskContext task = TaskContext.get();
  private int stride = 1;
  private int untilSample = 1;
  private long started;

  SamplingTimer(SQLMetric time) {
    this.time = time;
  }

  void start() {
    if (--untilSample == 0) {
      started = System.nanoTime();
    }
  }

  void stop() {
    if (untilSample == 0) {
      record(System.nanoTime() - started);
    }
  }

  private void record(long nanos) {
    // One long step says nothing about the small ones before it.
    time.add(nanos + Math.min(nanos, SMALL_NANOS) * (stride - 1));
    stride = nanos < SMALL_NANOS ? Math.min(LONGEST_STRIDE, stride + 1 + stride / 8) : 1;
    untilSample = stride;
    task.killTaskIfInterrupted();
  }
}
