package dev.arrowsmith.it.table;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.BatchSink;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;

/** Table functions that keep, share or spoil the batches that they are given and give. */
final class BatchProbes {
  private BatchProbes() {}

  /** Asks for the next batch before it reads the one that it has. */
  @ArrowUdtf
  static void looksAhead(
      @InputTable Iterator<VectorSchemaRoot> batches, Consumer<Probes.Text> out) {
    while (batches.hasNext()) {
      FieldVector column = batches.next().getVector(0);
      out.accept(new Probes.Text((batches.hasNext() ? "more " : "last ") + column));
    }
  }

  /** The batch itself, and then each of its rows as a slice. */
  @ArrowUdtf
  static Stream<VectorSchemaRoot> wholeThenSlices(@InputTable VectorSchemaRoot batch) {
    return IntStream.range(-1, batch.getRowCount())
        .mapToObj(row -> row < 0 ? batch : batch.slice(row, 1));
  }

  /** Refills one vector, and wraps it anew for each batch. */
  @ArrowUdtf
  @SqlType("n bigint")
  static Stream<VectorSchemaRoot> rewrapped(int batches, BufferAllocator allocator) {
    BigIntVector vector = new BigIntVector("n", allocator);
    return IntStream.range(0, batches)
        .mapToObj(
            n -> {
              vector.setSafe(0, n);
              vector.setValueCount(1);
              return VectorSchemaRoot.of(vector);
            });
  }

  @ArrowUdtf
  static List<VectorSchemaRoot> slicesInList(@InputTable VectorSchemaRoot batch) {
    return IntStream.range(0, batch.getRowCount()).mapToObj(row -> batch.slice(row, 1)).toList();
  }

  @ArrowUdtf
  static Stream<VectorSchemaRoot> slicesInStream(@InputTable VectorSchemaRoot batch) {
    return slicesInList(batch).stream();
  }

  @ArrowUdtf
  static Iterator<VectorSchemaRoot> slicesInIterator(@InputTable VectorSchemaRoot batch) {
    return slicesInList(batch).iterator();
  }

  /** Emits a batch of its own that it has spoiled in one way. */
  @ArrowUdtf
  static void spoils(
      String how, BufferAllocator allocator, @SqlType("a int, s struct<t: string>") BatchSink out) {
    try (VectorSchemaRoot batch = VectorSchemaRoot.create(out.batch().getSchema(), allocator)) {
      IntVector number = (IntVector) batch.getVector("a");
      StructVector struct = (StructVector) batch.getVector("s");
      VarCharVector text = struct.getChild("t", VarCharVector.class);
      struct.setIndexDefined(0);
      text.setSafe(0, new byte[3]);
      batch.setRowCount(1);
      switch (how) {
        case "closed" -> number.close();
        case "closed child" -> text.close();
        case "long offset" -> text.getOffsetBuffer().setInt(Integer.BYTES, Integer.MAX_VALUE);
        case "negative offset" -> text.getOffsetBuffer().setInt(0, -8);
        case "shrunk" -> number.getDataBuffer().capacity(1);
        default -> out.batch().close();
      }
      if (how.equals("closed loan")) {
        out.emit(1);
      } else {
        out.emit(batch);
      }
    }
  }

  @ArrowUdtf
  static void negativeLength(BufferAllocator allocator, @SqlType("a int") BatchSink out) {
    try (IntVector vector = new IntVector("a", allocator)) {
      vector.setValueCount(-1);
      out.emit(VectorSchemaRoot.of(vector));
    }
  }
}
