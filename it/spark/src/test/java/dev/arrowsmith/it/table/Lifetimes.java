package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.it.table.Probes.N;
import dev.arrowsmith.it.table.Probes.Text;
import dev.arrowsmith.runtime.BatchSink;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Functions that fail in a chosen member, leak, or take much memory or time. */
final class Lifetimes {
  static volatile String failing = "";

  private Lifetimes() {}

  private static void enter(String member) {
    if (failing.equals(member)) {
      throw new AssertionError(member);
    }
  }

  @ArrowUdtf
  static final class FragileRows implements AutoCloseable {
    FragileRows() {
      enter("<init>");
    }

    void eval(long n) {
      enter("eval");
    }

    Stream<N> terminate() {
      return Stream.of(new N(1)).peek(row -> enter("terminate"));
    }

    @Override
    public void close() {
      enter("close");
    }
  }

  @ArrowUdaf
  static final class FragileCount {
    List<Long> seen = new ArrayList<>();

    FragileCount() {
      enter("<init>");
    }

    void add(long n) {
      enter("add");
      seen.add(n);
    }

    void merge(FragileCount other) {
      enter("merge");
      seen.addAll(other.seen);
    }

    long result() {
      enter("result");
      return seen.size();
    }
  }

  static final class FragileScalar implements AutoCloseable {
    FragileScalar() {
      enter("<init>");
    }

    @ArrowUdf
    long fragileId(long n) {
      return n;
    }

    @Override
    public void close() {
      Probes.EVENTS.add("closed");
      enter("close");
    }
  }

  /** Keeps the output of its first call, as a function may that has one instance per task. */
  @ArrowUdtf
  static final class NumbersCalls implements AutoCloseable {
    private @Nullable Consumer<N> kept;
    private long calls;

    void eval(long unused, Consumer<N> out) {
      kept = kept == null ? out : kept;
      kept.accept(new N(++calls));
    }

    @Override
    public void close() {
      Probes.EVENTS.add("closed after " + calls);
    }
  }

  @ArrowUdtf
  static List<N> leaksBuffers(@InputTable VectorSchemaRoot batch, BufferAllocator allocator) {
    allocator.buffer(1024).getReferenceManager().retain();
    allocator.newChildAllocator("child", 0, 1 << 20).buffer(64);
    return List.of(new N(batch.slice(0, 1).getRowCount()));
  }

  @ArrowUdtf
  static Stream<Text> flatMapped(int rows, int bytes) {
    return Stream.of(rows)
        .flatMap(n -> IntStream.range(0, n).mapToObj(i -> new Text(i + "x".repeat(bytes))));
  }

  @ArrowUdtf
  static void inflates(BigIntVector sizes, @SqlType("bytes binary") BatchSink out) {
    VarBinaryVector bytes = (VarBinaryVector) out.batch().getVector(0);
    for (int row = 0; row < sizes.getValueCount(); row++) {
      bytes.setSafe(row, new byte[(int) sizes.get(row)]);
    }
    out.emit(sizes.getValueCount());
  }

  @ArrowUdtf
  static void exhaustsMemory(
      BigIntVector in, BufferAllocator allocator, @SqlType("n bigint") BatchSink out) {
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 8)) {
      small.buffer(8L * in.getValueCount()).close();
    }
  }

  /**
   * Takes a tenth of a second for each row that it pushes, or else reads, and ignores interrupts.
   */
  @ArrowUdtf
  static void dawdles(@InputTable Iterator<N> rows, boolean pushes, Consumer<N> out) {
    while (rows.hasNext()) {
      Probes.EVENTS.add("row");
      Thread.interrupted();
      LockSupport.parkNanos(100_000_000);
      if (pushes) {
        out.accept(new N(0));
      } else {
        rows.next();
      }
    }
  }
}
