package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.vector.CalledRows;
import dev.arrowsmith.runtime.internal.vector.VectorInspection;
import java.util.List;
import org.apache.arrow.vector.FieldVector;

/** An aggregate over Arrow vectors, with its constants. One thread uses it at a time. */
public abstract class AggregateKernel implements AutoCloseable {
  protected final CallSite site;
  private final Signature signature;
  private final List<Parameter> columns;

  protected AggregateKernel(Signature signature, CallSite site) {
    this.signature = signature;
    this.site = site;
    this.columns = signature.columns();
  }

  /** Checks that each vector has its parameter's type and {@code rows} values. */
  protected final VectorReader[] open(int rows, FieldVector... vectors) {
    site.requireOpen();
    return VectorInspection.arguments(signature, rows, vectors);
  }

  /** The rows that no NULL leaves out. */
  protected final int[] keptRows(int rows, VectorReader[] readers) {
    return CalledRows.numbers(columns, readers, rows);
  }

  /** Closes what was built from constants. */
  @Override
  public final void close() {
    site.close();
  }
}
