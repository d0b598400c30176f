package dev.arrowsmith.spark.internal.kernel;

import dev.arrowsmith.runtime.spi.Progress;
import dev.arrowsmith.runtime.spi.RowKernel;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/** Runs the kernel of a method on values. It stops at a failure or a full batch, and can go on. */
final class RowStep extends CallStep {
  private final VectorWriter writer;
  private VectorReader[] readers = {};
  private boolean keptArguments;
  private @Nullable FieldVector vector;

  RowStep(KernelRun run, PlannedStep planned) {
    super(run, planned);
    this.writer = new VectorWriter(call.signature().result(), run.allocator());
    writer.limitBytes(run.limits().bytes());
  }

  @Override
  boolean canResume() {
    return keptArguments;
  }

  @Override
  int evaluate(int position) {
    closeVector();
    if (position == 0) {
      readers = arguments.stream().map(ArgumentColumn::reader).toArray(VectorReader[]::new);
    }
    long start = System.nanoTime();
    Progress progress = ((RowKernel) open.kernel()).evaluate(readers, writer, position, count);
    run.metrics().addBatch(progress.end() - position, start);
    keptArguments =
        progress.end() < count && arguments.stream().noneMatch(ArgumentColumn::isBorrowed);
    if (!keptArguments) {
      releaseArguments();
    }
    if (progress.failure() != null) {
      failAt(progress.end(), progress.failure());
    }
    setResults(writer.toReader(progress.end()));
    return progress.end();
  }

  @Override
  FieldVector resultVector() {
    if (vector == null) {
      vector = writer.toVector(call.name(), results().rows());
    }
    return vector;
  }

  private void closeVector() {
    if (vector != null) {
      vector.close();
      vector = null;
    }
  }

  @Override
  void forget() {
    super.forget();
    closeVector();
  }

  @Override
  void close() {
    super.close();
    writer.close();
  }
}
