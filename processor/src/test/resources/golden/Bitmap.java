package com.acme;

import dev.arrowsmith.ArrowUdaf;
import java.util.BitSet;
import org.apache.arrow.vector.IntVector;

/** An aggregate that stores its own state, and takes vectors. */
@ArrowUdaf
public final class Bitmap {
  private final BitSet bits = new BitSet();

  void add(IntVector ids) {
    for (int row = 0; row < ids.getValueCount(); row++) {
      if (!ids.isNull(row)) {
        bits.set(ids.get(row));
      }
    }
  }

  void merge(Bitmap other) {
    bits.or(other.bits);
  }

  int result() {
    return bits.cardinality();
  }

  byte[] toBytes() {
    return bits.toByteArray();
  }

  static Bitmap fromBytes(byte[] stored) {
    Bitmap bitmap = new Bitmap();
    bitmap.bits.or(BitSet.valueOf(stored));
    return bitmap;
  }
}
