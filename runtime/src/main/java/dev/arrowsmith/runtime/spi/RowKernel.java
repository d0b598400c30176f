package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.internal.vector.CalledRows;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/** The kernel of a method on Java values. Generated code supplies the loop. */
public abstract class RowKernel extends Kernel {
  /** What a loop returns when it has run on all its rows. */
  protected static final int DONE = Integer.MAX_VALUE;

  private final List<Parameter> columns;
  private @Nullable Throwable thrown;

  /**
   * How far a kernel got.
   *
   * @param end the first row without a result
   * @param failure what that row threw, if it is why the kernel stopped
   */
  public record Progress(int end, @Nullable FunctionException failure) {}

  protected RowKernel(Signature signature, CallSite site) {
    super(signature, site);
    this.columns = signature.columns();
  }

  /**
   * Calls the method for each row whose bit is set, and returns the row at which it stopped.
   *
   * @return {@link #DONE}, the row after the one that filled {@code result}, or {@link #failedAt}
   */
  protected int selectedRows(VectorReader[] arguments, VectorWriter result, long[] rows) {
    throw new UnsupportedOperationException("A method with type variables runs only fused");
  }

  protected final int failedAt(int row, Throwable cause) {
    thrown = cause;
    return row;
  }

  /** Begins a batch in {@code result} and fills it. */
  public final Progress evaluate(VectorReader[] arguments, VectorWriter result, int rows) {
    int end =
        Math.min(rows, fill(arguments, result, CalledRows.select(columns, arguments, rows), rows));
    Throwable cause = thrown;
    if (cause == null) {
      return new Progress(end, null);
    }
    thrown = null;
    Object[] values =
        Arrays.stream(arguments)
            .filter(a -> site.showsValues())
            .map(a -> a.describe(end))
            .toArray();
    return new Progress(end, site.failure(cause, values));
  }

  int fill(VectorReader[] arguments, VectorWriter result, long[] selected, int rows) {
    result.begin(rows, selected);
    return selectedRows(arguments, result, selected);
  }

  @Override
  final FieldVector runChecked(
      FieldVector[] vectors, VectorReader[] readers, int rows, BufferAllocator allocator) {
    try (VectorWriter result = new VectorWriter(signature.result(), allocator)) {
      FunctionException failure = evaluate(readers, result, rows).failure();
      if (failure != null) {
        throw failure;
      }
      return result.toVector(signature.name(), rows);
    }
  }
}
