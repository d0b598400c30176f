package dev.arrowsmith.it.scalar;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Out;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;

/** Batch functions for tests. Some record what they see, and some break the rules. */
final class BatchSamples {
  static final Queue<Integer> SIZES = new ConcurrentLinkedQueue<>();
  static final Queue<Long> SEEN = new ConcurrentLinkedQueue<>();
  static final Queue<Long> ADDRESSES = new ConcurrentLinkedQueue<>();

  private BatchSamples() {}

  static void reset() {
    SIZES.clear();
    SEEN.clear();
    ADDRESSES.clear();
  }

  @ArrowUdf
  static void incBatch(BigIntVector x, @Out BigIntVector out) {
    SIZES.add(x.getValueCount());
    ADDRESSES.add(x.getDataBufferAddress());
    ADDRESSES.add(out.getDataBufferAddress());
    for (int row = 0; row < x.getValueCount(); row++) {
      if (!x.isNull(row)) {
        SEEN.add(x.get(row));
        out.set(row, x.get(row) + 1);
      }
    }
  }

  @ArrowUdf
  static void strictBatch(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      if (!x.isNull(row)) {
        out.set(row, Samples.strict(x.get(row)));
      }
    }
  }

  @ArrowUdf
  static void byteCounts(VarBinaryVector bytes, @Out IntVector out) {
    SIZES.add(bytes.getValueCount());
    for (int row = 0; row < bytes.getValueCount(); row++) {
      out.set(row, bytes.getValueLength(row));
    }
  }

  @ArrowUdf
  static void mebibytes(BigIntVector unused, @Out VarBinaryVector out) {
    SIZES.add(out.getValueCount());
    byte[] value = new byte[1 << 20];
    for (int row = 0; row < out.getValueCount(); row++) {
      out.setSafe(row, value);
    }
  }

  @ArrowUdf
  static void scaledSums(
      @Out BigIntVector out, @Const long scale, BufferAllocator allocator, BigIntVector... terms) {
    try (ArrowBuf sums = allocator.buffer((long) out.getValueCount() * Long.BYTES)) {
      sums.setZero(0, sums.capacity());
      for (int row = 0; row < out.getValueCount(); row++) {
        for (BigIntVector term : terms) {
          sums.setLong(row * 8L, sums.getLong(row * 8L) + term.get(row));
        }
        out.set(row, scale * sums.getLong(row * 8L));
      }
    }
  }

  @ArrowUdf
  static void misbehaves(BigIntVector x, @Const String how, @Out VarCharVector out) {
    switch (how) {
      case "shrink" -> out.setValueCount(out.getValueCount() - 1);
      case "grow" -> out.setSafe(out.getValueCount(), new byte[1]);
      case "close out" -> out.close();
      case "close input" -> x.close();
      default -> {
        out.setSafe(out.getValueCount() - 1, new byte[1]);
        out.setSafe(0, new byte[1]);
      }
    }
  }
}
