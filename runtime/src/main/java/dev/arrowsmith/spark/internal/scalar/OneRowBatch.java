package dev.arrowsmith.spark.internal.scalar;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.BatchKernel;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.spark.internal.arrow.ColumnBuilder;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Calls a batch method on one row at a time. A join's condition can do so for every pair of rows,
 * and making a vector costs far more than a call, so those of fixed width serve again.
 */
final class OneRowBatch implements AutoCloseable {
  private final OpenCall open;
  private final BufferAllocator allocator;
  private final boolean keepsResult;
  private final int[] positions;
  private final ColumnBuilder[] arguments;
  private final FieldVector[] vectors;
  private @Nullable FieldVector out;
  private @Nullable VectorReader results;

  OneRowBatch(ScalarCall call, OpenCall open, BufferAllocator allocator) {
    this.open = open;
    this.allocator = allocator;
    this.keepsResult = call.resultVectorType().kind().isFixedWidth();
    this.positions = call.columnPositions();
    this.arguments =
        IntStream.of(positions)
            .mapToObj(
                i ->
                    new ColumnBuilder(
                        call.signature().parameterAt(i).name(),
                        call.vectorType(i),
                        call.zone(),
                        allocator))
            .toArray(ColumnBuilder[]::new);
    this.vectors = new FieldVector[arguments.length];
  }

  @Nullable Object invoke(BatchKernel kernel, InternalRow row) {
    boolean succeeded = false;
    try {
      for (int i = 0; i < arguments.length; i++) {
        vectors[i] = arguments[i].single(row, positions[i]);
      }
      Object value = open.value(call(kernel), 0);
      succeeded = true;
      return value;
    } finally {
      release(succeeded);
    }
  }

  @SuppressWarnings("ReferenceEquality") // The method may have given its result new buffers.
  private VectorReader call(BatchKernel kernel) {
    if (out == null) {
      out = kernel.evaluate(vectors, 1, allocator);
      results = open.readerOf(out);
      return results;
    }
    ArrowBuf validity = out.getValidityBuffer();
    ArrowBuf data = out.getDataBuffer();
    validity.setByte(0, 0);
    data.setZero(0, data.capacity());
    kernel.fill(vectors, out, allocator);
    if (out.getValidityBuffer() != validity || out.getDataBuffer() != data) {
      results = open.readerOf(out);
    }
    return requireNonNull(results);
  }

  /** Closes the vectors that cannot serve again, or all of them. */
  private void release(boolean keepsSome) {
    for (ColumnBuilder argument : arguments) {
      if (!(keepsSome && argument.writer.kind.isFixedWidth())) {
        argument.close();
      }
    }
    if (out != null && !(keepsSome && keepsResult)) {
      out.close();
      out = null;
    }
  }

  @Override
  public void close() {
    release(false);
  }
}
