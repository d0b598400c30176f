package dev.arrowsmith.runtime.spi;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.util.VectorBatchAppender;

/** Repeats rows of a table, whatever Arrow types its columns have. */
final class CarriedVectors {
  private CarriedVectors() {}

  static void requireNewNames(VectorSchemaRoot table, ValueType added, CallSite site) {
    for (ValueType.Member column : added.members()) {
      if (table.getFieldVectors().stream()
          .anyMatch(v -> v.getName().equalsIgnoreCase(column.name()))) {
        throw site.misuse(
            "adds a column " + column.name() + ", which its table has already. Rename one");
      }
    }
  }

  /**
   * These {@code rows} of {@code table} before the columns of {@code added}, which it takes over.
   */
  static VectorSchemaRoot before(
      VectorSchemaRoot added,
      VectorSchemaRoot table,
      List<Integer> rows,
      BufferAllocator allocator) {
    List<FieldVector> vectors = new ArrayList<>(added.getFieldVectors());
    try {
      int position = 0;
      for (FieldVector source : table.getFieldVectors()) {
        FieldVector target = source.getField().createVector(allocator);
        vectors.add(position++, target);
        target.setInitialCapacity(Math.max(1, rows.size()));
        target.allocateNew();
        if (!(source instanceof NullVector)) {
          append(source, rows, target);
        }
        target.setValueCount(rows.size());
      }
    } catch (RuntimeException failure) {
      vectors.forEach(FieldVector::close);
      throw failure;
    }
    return new VectorSchemaRoot(
        vectors.stream().map(FieldVector::getField).toList(), vectors, rows.size());
  }

  /** Appends slices, because Arrow's copy of a single nested value knows only some types. */
  private static void append(FieldVector source, List<Integer> rows, FieldVector target) {
    for (int start = 0, end = 0; start < rows.size(); start = end) {
      do {
        end++;
      } while (end < rows.size() && rows.get(end) == rows.get(end - 1) + 1);
      try (FieldVector slice = source.getField().createVector(source.getAllocator())) {
        source.makeTransferPair(slice).splitAndTransfer(rows.get(start), end - start);
        VectorBatchAppender.batchAppend(target, slice);
      }
    }
  }
}
