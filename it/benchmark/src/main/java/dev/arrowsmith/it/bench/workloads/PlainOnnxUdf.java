package dev.arrowsmith.it.bench.workloads;

import ai.onnxruntime.OrtException;
import dev.arrowsmith.examples.onnx.OnnxModel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** Scores a row per call, with the model loaded once per task and one buffer for all rows. */
final class PlainOnnxUdf implements UDF1<Seq<Float>, Float> {
  private static final long serialVersionUID = 1L;

  private final String path;
  private transient @Nullable Loaded loaded;

  private record Loaded(OnnxModel model, FloatBuffer row) implements TaskCompletionListener {
    @Override
    public void onTaskCompletion(TaskContext task) {
      try {
        model.close();
      } catch (OrtException failure) {
        throw new IllegalStateException(failure);
      }
    }
  }

  PlainOnnxUdf(String path) {
    this.path = path;
  }

  @Override
  public Float call(Seq<Float> features) throws OrtException {
    if (loaded == null) {
      OnnxModel model = new OnnxModel(path);
      ByteBuffer bytes = ByteBuffer.allocateDirect(model.featureCount() * Float.BYTES);
      loaded = new Loaded(model, bytes.order(ByteOrder.nativeOrder()).asFloatBuffer());
      TaskContext.get().addTaskCompletionListener(loaded);
    }
    FloatBuffer row = loaded.row().clear();
    for (int i = 0; i < features.length(); i++) {
      row.put(features.apply(i));
    }
    return loaded.model().score(row.flip()).get(0);
  }
}
