package dev.arrowsmith.spark.internal.kernel;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * The steps of an {@link ArrowKernelExec} in one partition.
 *
 * <p>A handle is a frame's number in its high half and a row in its low half. Frame numbers are
 * unique in the JVM, so a handle alone leads here, through any copy that Spark makes of its row.
 */
public final class KernelRun implements AutoCloseable {
  private static final Map<Integer, KernelRun> BY_FRAME = new ConcurrentHashMap<>();
  private static final AtomicInteger FRAME_NUMBERS = new AtomicInteger();

  private final Plan plan;
  private final int partition;
  private final TaskResources resources;
  private final @Nullable Step[] steps;
  private @Nullable Frame frame;
  private int frameNumber;

  /** The row that Spark is waiting for while steps compute, and otherwise -1. */
  int awaitedRow = -1;

  /** The bound steps and their settings, as they travel to executors. */
  record Plan(List<PlannedStep> steps, Settings.BatchLimits limits, KernelMetrics metrics)
      implements Serializable {
    KernelRun start(int partition) {
      TaskResources resources = TaskResources.current();
      return resources.own(new KernelRun(this, partition, resources));
    }
  }

  private KernelRun(Plan plan, int partition, TaskResources resources) {
    this.plan = plan;
    this.partition = partition;
    this.resources = resources;
    this.steps = new Step[plan.steps().size()];
  }

  /** Step number {@code index} of the run that {@code handle} came from. */
  public static Step step(long handle, int index) {
    KernelRun run = BY_FRAME.get((int) (handle >>> Integer.SIZE));
    if (run == null) {
      throw new IllegalStateException(
          "A row left ArrowKernel's batch before its result was read. Please report this with the"
              + " query plan, and set "
              + Settings.MODE
              + "=fused meanwhile.");
    }
    return run.step(index);
  }

  Step step(int index) {
    Step step = steps[index];
    if (step == null) {
      PlannedStep planned = plan.steps().get(index);
      step =
          switch (planned.kind()) {
            case VALUE -> new ValueStep(this, planned);
            case KERNEL ->
                ((ScalarCall) planned.expression()).isBatch()
                    ? new BatchStep(this, planned)
                    : new RowStep(this, planned);
          };
      steps[index] = step;
    }
    return step;
  }

  /** Makes {@code next} the frame at hand, and returns its first row's handle. */
  long beginFrame(Frame next) {
    frame = next;
    do {
      frameNumber = FRAME_NUMBERS.incrementAndGet();
    } while (BY_FRAME.putIfAbsent(frameNumber, this) != null);
    return (long) frameNumber << Integer.SIZE;
  }

  void endFrame() {
    if (frame != null) {
      frame = null;
      BY_FRAME.remove(frameNumber);
      forEachStep(Step::forget);
    }
  }

  Frame frame() {
    return requireNonNull(frame);
  }

  PlannedStep planned(int index) {
    return plan.steps().get(index);
  }

  int partition() {
    return partition;
  }

  Settings.BatchLimits limits() {
    return plan.limits();
  }

  KernelMetrics metrics() {
    return plan.metrics();
  }

  BufferAllocator allocator() {
    return resources.allocator();
  }

  private void forEachStep(Consumer<Step> action) {
    for (Step step : steps) {
      if (step != null) {
        action.accept(step);
      }
    }
  }

  @Override
  public void close() {
    endFrame();
    forEachStep(Step::close);
    Arrays.fill(steps, null);
  }
}
