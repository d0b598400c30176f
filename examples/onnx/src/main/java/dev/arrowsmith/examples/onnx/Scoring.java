package dev.arrowsmith.examples.onnx;

import ai.onnxruntime.OrtException;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.complex.ListVector;

/** Scores rows with a model that is loaded once per task and fed a batch per call. */
public final class Scoring {
  private Scoring() {}

  /** The score of the ONNX model at a path, or NULL if the array or one of its features is NULL. */
  @ArrowUdf
  public static void onnxScore(
      @SqlType("array<float>") ListVector features,
      @Const OnnxModel model,
      BufferAllocator allocator,
      @Out Float4Vector out)
      throws OrtException {
    int width = model.featureCount();
    int[] rows = completeRows(features, width);
    if (rows.length == 0) {
      return;
    }
    ArrowBuf values = features.getDataVector().getDataBuffer();
    int rowBytes = width * Float.BYTES;
    int bytes = Math.multiplyExact(rows.length, rowBytes);
    try (ArrowBuf matrix = allocator.buffer(bytes)) {
      for (int i = 0; i < rows.length; i++) {
        long start = (long) features.getElementStartIndex(rows[i]) * Float.BYTES;
        matrix.setBytes((long) i * rowBytes, values, start, rowBytes);
      }
      FloatBuffer scores =
          model.score(matrix.nioBuffer(0, bytes).order(ByteOrder.nativeOrder()).asFloatBuffer());
      for (int i = 0; i < rows.length; i++) {
        out.set(rows[i], scores.get(i));
      }
    }
  }

  private static int[] completeRows(ListVector features, int width) {
    FieldVector values = features.getDataVector();
    boolean anyMissing = values.getNullCount() > 0;
    int[] rows = new int[features.getValueCount()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (!features.isNull(row)) {
        int start = features.getElementStartIndex(row);
        int end = features.getElementEndIndex(row);
        if (end - start != width) {
          throw new IllegalArgumentException(
              "The model takes %d features, but a row has %d".formatted(width, end - start));
        }
        if (!anyMissing || IntStream.range(start, end).noneMatch(values::isNull)) {
          rows[count++] = row;
        }
      }
    }
    return Arrays.copyOf(rows, count);
  }
}
