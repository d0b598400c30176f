package dev.arrowsmith.examples.onnx;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.FloatBuffer;
import java.util.Collection;
import java.util.Map;

/** An ONNX model from a float matrix, with a row of features per case, to one float per case. */
public final class OnnxModel implements AutoCloseable {
  private static final Logger LOG = System.getLogger(OnnxModel.class.getName());

  private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
  private final String path;
  private final OrtSession session;
  private final String input;
  private final int featureCount;

  /** Loads the file at {@code path}, which every executor must be able to read. */
  public OnnxModel(String path) throws OrtException {
    this.path = path;
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      // Spark already runs a task on every core.
      options.setIntraOpNumThreads(1);
      session = environment.createSession(path, options);
    }
    try {
      featureCount = featureCount(session.getInputInfo().values());
      input = session.getInputNames().iterator().next();
    } catch (OrtException | RuntimeException unusable) {
      session.close();
      throw unusable;
    }
    LOG.log(Level.DEBUG, "Loaded {0}", path);
  }

  private static int featureCount(Collection<NodeInfo> inputs) {
    if (inputs.size() == 1
        && inputs.iterator().next().getInfo() instanceof TensorInfo tensor
        && tensor.type == OnnxJavaType.FLOAT
        && tensor.getShape().length == 2
        && tensor.getShape()[1] > 0) {
      return Math.toIntExact(tensor.getShape()[1]);
    }
    throw new IllegalArgumentException(
        "The model must take one float tensor of shape [rows, features], but it takes " + inputs);
  }

  public int featureCount() {
    return featureCount;
  }

  /**
   * Scores the rows that {@code features} holds one after another. A direct buffer is not copied.
   */
  public FloatBuffer score(FloatBuffer features) throws OrtException {
    long[] shape = {features.remaining() / featureCount, featureCount};
    try (OnnxTensor tensor = OnnxTensor.createTensor(environment, features, shape);
        OrtSession.Result result = session.run(Map.of(input, tensor))) {
      FloatBuffer scores =
          result.get(0) instanceof OnnxTensor first ? first.getFloatBuffer() : null;
      if (scores == null || scores.remaining() != shape[0]) {
        throw new IllegalArgumentException(
            "The model's first output must be one float per row, but it is "
                + result.get(0).getInfo());
      }
      return scores;
    }
  }

  @Override
  public void close() throws OrtException {
    session.close();
    LOG.log(Level.DEBUG, "Closed {0}", path);
  }
}
