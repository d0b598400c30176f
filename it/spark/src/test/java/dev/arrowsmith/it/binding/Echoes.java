package dev.arrowsmith.it.binding;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.Out;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.vector.BigIntVector;
import org.apache.spark.TaskContext;

/** Scalar functions that return their argument, one in each form that belongs in a task. */
final class Echoes {
  static final AtomicInteger CALLS_ON_DRIVER = new AtomicInteger();

  @ArrowUdf
  long echoInstance(long x) {
    return noted(x);
  }

  @ArrowUdf
  static long echoConst(long x, @Const @Default("0") long unused) {
    return noted(x);
  }

  @ArrowUdf
  static void echoBatch(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      if (!x.isNull(row)) {
        out.set(row, noted(x.get(row)));
      }
    }
  }

  private static long noted(long x) {
    if (TaskContext.get() == null) {
      CALLS_ON_DRIVER.incrementAndGet();
    }
    return x;
  }
}
