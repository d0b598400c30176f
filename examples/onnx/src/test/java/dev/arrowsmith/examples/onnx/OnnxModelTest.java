package dev.arrowsmith.examples.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import java.nio.FloatBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OnnxModelTest {
  private static final String MODEL = "model/risk.onnx";
  private static final int FEATURES = 8;
  private static final int HIDDEN = 16;

  @Test
  void scoresEachRowByTheNetworksFormula() throws OrtException {
    int rows = 20;
    float[] features = new float[rows * FEATURES];
    Random random = new Random(1);
    for (int i = 0; i < features.length; i++) {
      features[i] = random.nextFloat(-1, 1);
    }
    try (OnnxModel model = new OnnxModel(MODEL)) {
      FloatBuffer scores = model.score(FloatBuffer.wrap(features));

      assertThat(scores.remaining()).isEqualTo(rows);
      for (int row = 0; row < rows; row++) {
        assertThat((double) scores.get(row)).isCloseTo(forward(features, row), within(1e-5));
      }
    }
  }

  @Test
  void closingFreesTheSession() throws OrtException {
    OnnxModel model = new OnnxModel(MODEL);
    model.close();

    assertThatThrownBy(() -> model.score(FloatBuffer.allocate(FEATURES)))
        .hasMessageContaining("closed");
  }

  private static double forward(float[] features, int row) {
    double logit = 0;
    for (int unit = 0; unit < HIDDEN; unit++) {
      double sum = 0;
      for (int i = 0; i < FEATURES; i++) {
        sum += features[row * FEATURES + i] * Math.sin(i * HIDDEN + unit + 1);
      }
      logit += Math.max(0, sum) * Math.sin(unit + 1);
    }
    return 1 / (1 + Math.exp(-logit));
  }
}
