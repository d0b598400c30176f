package dev.arrowsmith.runtime.spi;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
    ArrowAccess.require();
    site.requireOpen();
    if (rows < 0) {
      throw new IllegalArgumentException(signature.name() + " was given " + rows + " rows");
    }
    return VectorInspection.arguments(signature, rows, vectors);
  }

  /** The rows that no NULL leaves out. */
  protected final int[] keptRows(int rows, VectorReader[] readers) {
    int[] kept = new int[rows];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      if (isKept(readers, row)) {
        kept[count++] = row;
      }
    }
    return count == rows ? kept : Arrays.copyOf(kept, count);
  }

  private boolean isKept(VectorReader[] readers, int row) {
    for (int i = 0; i < readers.length; i++) {
      Parameter column = columns.get(i);
      VectorReader reader = readers[i];
      if (reader.isNull(row)) {
        if (!column.isNullable() || column.isVariadic()) {
          return false;
        }
      } else if (column.isVariadic() && !column.isNullable() && hasNullElement(reader, row)) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasNullElement(VectorReader lists, int row) {
    return IntStream.range(lists.start(row), lists.start(row + 1)).anyMatch(lists.child(0)::isNull);
  }

  /** Closes what was built from constants. */
  @Override
  public final void close() {
    site.close();
  }
}
