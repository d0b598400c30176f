package dev.arrowsmith.examples;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.ValueVector;

/**
 * A vector's memory as NIO buffers. The JIT lifts their bounds checks out of a loop, which it
 * cannot do for a vector's {@code get} and {@code set}.
 */
final class Buffers {
  private Buffers() {}

  /** The values. Those of NULL rows mean nothing. */
  static ByteBuffer values(BaseFixedWidthVector vector) {
    int bytes = vector.getValueCount() * vector.getTypeWidth();
    return vector.getDataBuffer().nioBuffer(0, bytes).order(ByteOrder.nativeOrder());
  }

  /** A bit per row, set where the row is not NULL. */
  static ByteBuffer validity(ValueVector vector) {
    return vector.getValidityBuffer().nioBuffer(0, (vector.getValueCount() + 7) / 8);
  }
}
