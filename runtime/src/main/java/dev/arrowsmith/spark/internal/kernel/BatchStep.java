package dev.arrowsmith.spark.internal.kernel;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.BatchKernel;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.arrow.Vectors;
import java.util.Arrays;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/** Runs a method on Arrow vectors. */
final class BatchStep extends CallStep {
  // A result of text or lists can be any size, so batches start small and follow what comes back.
  private static final int FIRST_ROWS = 64;
  private static final int GROWTH = 16;

  private int rowLimit;
  private @Nullable FieldVector vector;

  BatchStep(KernelRun run, PlannedStep planned) {
    super(run, planned);
    int most = run.limits().rows();
    this.rowLimit =
        call.signature().result().kind().isFixedWidth() ? most : Math.min(most, FIRST_ROWS);
  }

  @Override
  int rowLimit() {
    return rowLimit;
  }

  @Override
  int evaluate(int position) {
    FieldVector[] vectors =
        arguments.stream().map(ArgumentColumn::vector).toArray(FieldVector[]::new);
    try {
      call(vectors, count);
    } catch (FunctionException failure) {
      // Calling again is safe only where the method threw, and keeps nothing from call to call.
      boolean repeatable =
          failure.getCause() != null
              && call.volatility() != Volatility.VOLATILE
              && !call.signature().has(Signature.Trait.INSTANCE);
      int good = repeatable ? longestGoodStart(vectors) : 0;
      failAt(good, failure);
      return good;
    } finally {
      releaseArguments();
    }
    long rowBytes = Math.max(1, resultVector().getBufferSize() / count);
    long fitting = Math.min(run.limits().bytes() / rowBytes, (long) rowLimit * GROWTH);
    rowLimit = (int) Math.max(1, Math.min(fitting, run.limits().rows()));
    return count;
  }

  private void call(FieldVector[] vectors, int rows) {
    long start = System.nanoTime();
    FieldVector result = ((BatchKernel) open.kernel()).evaluate(vectors, rows, run.allocator());
    run.metrics().addBatch(rows, start);
    closeVector();
    vector = result;
    setResults(open.readerOf(result));
  }

  /** Bisects for the rows before the failing one, which a LIMIT may be content with. */
  private int longestGoodStart(FieldVector[] vectors) {
    int good = 0;
    for (int bad = count; bad - good > 1; ) {
      int rows = (good + bad) >>> 1;
      FieldVector[] slices = new FieldVector[vectors.length];
      try {
        Arrays.setAll(slices, i -> Vectors.slice(vectors[i], 0, rows));
        call(slices, rows);
        good = rows;
      } catch (FunctionException stillFails) {
        bad = rows;
      } catch (IllegalArgumentException closedByMethod) {
        break;
      } finally {
        Vectors.closeAll(slices);
      }
    }
    return good;
  }

  @Override
  FieldVector resultVector() {
    return requireNonNull(vector);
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
}
