package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Out;
import java.nio.DoubleBuffer;
import org.apache.arrow.vector.Float8Vector;

/** A model that is set up once per task and scores a batch per call. */
public final class ChurnModel {
  private final double bias;
  private final double weight;

  /** Runs on the executor, at a task's first row. A real model would read its weights here. */
  public ChurnModel() {
    bias = 2.0;
    weight = -0.01;
  }

  /** The probability that a customer who has spent this much leaves. */
  @ArrowUdf
  public void churnScore(Float8Vector spent, @Out Float8Vector out) {
    DoubleBuffer amounts = Buffers.values(spent).asDoubleBuffer();
    DoubleBuffer scores = Buffers.values(out).asDoubleBuffer();
    for (int row = 0; row < scores.limit(); row++) {
      scores.put(row, 1 / (1 + Math.exp(-(bias + weight * amounts.get(row)))));
    }
    Buffers.validity(out).put(Buffers.validity(spent));
  }
}
