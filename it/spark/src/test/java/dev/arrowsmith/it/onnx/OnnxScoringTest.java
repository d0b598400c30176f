package dev.arrowsmith.it.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import dev.arrowsmith.examples.onnx.OnnxModel;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ONNX example on Spark. */
class OnnxScoringTest {
  private static final String MODEL =
      Path.of("../../examples/onnx/model/risk.onnx").toAbsolutePath().toString();
  private static final String FEATURES = "transform(sequence(0, 7), i -> float(sin(id * 8 + i)))";
  private static final Logger MODEL_LOG = Logger.getLogger(OnnxModel.class.getName());

  private final SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "16");
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final Handler recorder =
      new Handler() {
        @Override
        public void publish(LogRecord event) {
          events.add(event.getMessage().replace(" {0}", ""));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @BeforeEach
  void watchTheModel() {
    MODEL_LOG.setLevel(Level.FINE);
    MODEL_LOG.setUseParentHandlers(false);
    MODEL_LOG.addHandler(recorder);
  }

  @AfterEach
  void stopWatching() {
    MODEL_LOG.removeHandler(recorder);
  }

  @Test
  void scoresAsADirectCallDoesAndKeepsNullsInPlace() throws OrtException {
    TestSpark.parquetView(
        spark,
        "cases",
        """
        SELECT id, CASE id %% 7 WHEN 2 THEN NULL WHEN 5 THEN array_repeat(float(NULL), 8) ELSE %s END AS x
        FROM range(100)"""
            .formatted(FEATURES));
    Dataset<Row> result = sql("SELECT id, x, onnx_score(x, :model) FROM cases");
    List<Row> rows = result.collectAsList();

    assertThat(TestSpark.plan(result)).contains("ArrowKernel");
    assertThat(rows).hasSize(100);
    try (OnnxModel model = new OnnxModel(MODEL)) {
      for (Row row : rows) {
        if (row.getLong(0) % 7 == 2 || row.getLong(0) % 7 == 5) {
          assertThat(row.isNullAt(2)).isTrue();
        } else {
          FloatBuffer features = FloatBuffer.allocate(model.featureCount());
          row.<Float>getList(1).forEach(features::put);
          assertThat(row.getFloat(2)).isCloseTo(model.score(features.flip()).get(), within(1e-6f));
        }
      }
    }
  }

  @Test
  void loadsAndClosesTheModelOncePerTask() {
    sql("SELECT onnx_score(" + FEATURES + ", :model) FROM range(0, 300, 1, 3)").collectAsList();

    assertThat(events)
        .containsExactlyInAnyOrder("Loaded", "Loaded", "Loaded", "Closed", "Closed", "Closed");
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @Test
  void closesTheModelAfterAFailure() {
    Dataset<Row> tooFew = sql("SELECT onnx_score(array(float(id)), :model) FROM range(0, 9, 1, 1)");

    assertThat(TestSpark.causeOf(catchThrowable(tooFew::collectAsList), FunctionException.class))
        .hasMessageContaining("onnx_score")
        .hasRootCauseMessage("The model takes 8 features, but a row has 1");
    assertThat(events).containsExactly("Loaded", "Closed");
    assertThat(TestSpark.arrowBytes()).isZero();
  }

  @Test
  void aMissingModelIsNamed() {
    Dataset<Row> missing = sql("SELECT onnx_score(" + FEATURES + ", 'no such.onnx') FROM range(1)");

    assertThat(TestSpark.causeOf(catchThrowable(missing::collectAsList), OrtException.class))
        .hasMessageContaining("no such.onnx");
  }

  private Dataset<Row> sql(String query) {
    return spark.sql(query, Map.of("model", MODEL));
  }
}
