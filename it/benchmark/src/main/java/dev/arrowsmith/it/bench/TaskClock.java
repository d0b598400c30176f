package dev.arrowsmith.it.bench;

import dev.arrowsmith.it.bench.model.BenchmarkFailure;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Gives the nanoseconds of CPU that all finished tasks have used. */
final class TaskClock extends SparkListener implements LongSupplier {
  private final SparkContext context;
  private final AtomicLong nanos = new AtomicLong();

  TaskClock(SparkContext context) {
    this.context = context;
    context.addSparkListener(this);
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.taskMetrics() != null) {
      nanos.addAndGet(end.taskMetrics().executorCpuTime());
    }
  }

  @Override
  public long getAsLong() {
    try {
      context.listenerBus().waitUntilEmpty();
    } catch (TimeoutException stuck) {
      throw new BenchmarkFailure("Spark did not report its tasks: " + stuck.getMessage());
    }
    return nanos.get();
  }
}
