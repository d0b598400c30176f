package dev.arrowsmith.spark.internal.arrow;

import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.util.TransferPair;
import org.jspecify.annotations.Nullable;

/** Handles whole Arrow vectors. */
public final class Vectors {
  private Vectors() {}

  /** A vector over some rows of {@code source}, sharing its values. The caller closes it. */
  public static FieldVector slice(FieldVector source, int first, int count) {
    TransferPair pair = source.getTransferPair(source.getField(), source.getAllocator());
    pair.splitAndTransfer(first, count);
    return (FieldVector) pair.getTo();
  }

  /** Closes each vector that is not null, and clears its slot. */
  public static void closeAll(@Nullable FieldVector[] vectors) {
    for (int i = 0; i < vectors.length; i++) {
      FieldVector vector = vectors[i];
      if (vector != null) {
        vector.close();
        vectors[i] = null;
      }
    }
  }
}
