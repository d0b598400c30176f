package com.acme;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.runtime.Analysis;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;

/** A table function that is a class, on batches, with analyze and terminate. */
@ArrowUdtf
public final class RowCount {
  private long rows;

  static Analysis analyze(String column) {
    return Analysis.of(column + " bigint");
  }

  void eval(@InputTable VectorSchemaRoot batch, String column) {
    rows += batch.getRowCount();
  }

  void terminate(Consumer<Object[]> out) {
    out.accept(new Object[] {rows});
  }
}
