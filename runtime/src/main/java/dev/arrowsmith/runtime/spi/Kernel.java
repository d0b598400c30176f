package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.vector.ClosedVectors;
import dev.arrowsmith.runtime.internal.vector.VectorInspection;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;

/** A function over Arrow vectors. One thread uses it at a time. */
public abstract class Kernel {
  protected final Signature signature;
  protected final CallSite site;

  Kernel(Signature signature, CallSite site) {
    this.signature = signature;
    this.site = site;
  }

  /** Runs on vectors of equal length. The caller closes the result. */
  public final FieldVector run(BufferAllocator allocator, FieldVector... arguments) {
    return run(arguments.length == 0 ? 0 : arguments[0].getValueCount(), allocator, arguments);
  }

  /** Runs on {@code rows} rows. The caller closes the result. */
  public final FieldVector run(int rows, BufferAllocator allocator, FieldVector... arguments) {
    site.requireOpen();
    VectorReader[] readers = VectorInspection.arguments(signature, rows, arguments);
    return ClosedVectors.watched(runChecked(arguments, readers, rows, allocator));
  }

  abstract FieldVector runChecked(
      FieldVector[] vectors, VectorReader[] readers, int rows, BufferAllocator allocator);
}
