package dev.arrowsmith.spark.internal.scalar.kernel;

import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.spi.RowKernel;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import org.apache.arrow.vector.FieldVector;

/** Runs the kernel of a method on values. It stops at a failure, or when its results are large. */
final class RowStep extends Step {
  private final VectorWriter writer;

  RowStep(KernelRun run, PlannedStep planned) {
    super(run, planned);
    this.writer = new VectorWriter(call.signature().result(), run.allocator());
  }

  @Override
  int evaluate(int count) {
    VectorReader[] readers =
        arguments.stream()
            .map(argument -> argument.builder.reader(count))
            .toArray(VectorReader[]::new);
    RowKernel kernel = (RowKernel) open().kernel();
    writer.limitBytes(Math.max(1, room()));
    long start = System.nanoTime();
    RowKernel.Progress progress = kernel.evaluate(readers, writer, count);
    run.metrics().addBatch(progress.end(), start);
    if (progress.failure() != null) {
      failAt(progress.end(), progress.failure());
    }
    setResults(writer.toReader(progress.end()));
    return progress.end();
  }

  @Override
  long resultBytes(int count) {
    return writer.bytesWritten() + count * writer.slotBytes();
  }

  @Override
  FieldVector resultVector() {
    return hasVector()
        ? super.resultVector()
        : keep(
            writer.toVector(
                ArrowFields.of(call.name(), call.signature().result(), call.zone()),
                results().rows()));
  }

  @Override
  void close() {
    super.close();
    writer.close();
  }
}
