package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.scalar.ScalarCall;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Decides how each call runs. */
final class PathChoice {
  private PathChoice() {}

  static boolean hasBatchCall(Expression expression) {
    return Trees.contains(expression, e -> e instanceof ScalarCall call && call.isBatch());
  }

  /** Whether an expression has a call that is slow to set up or to run outside a task's batches. */
  static boolean needsTask(Expression expression) {
    return Trees.contains(
        expression,
        e ->
            e instanceof ScalarCall call
                && (call.isBatch() || call.signature().has(Signature.Trait.SET_UP)));
  }

  /**
   * Whether a call leaves Spark's generated code for an {@code ArrowKernel} node. In {@code auto}
   * mode a row method does not: the benchmark finds the fused call faster on every kind of input.
   */
  static boolean wantsKernel(Expression expression) {
    if (!(expression instanceof ScalarCall call)) {
      return false;
    }
    // A kernel runs ahead of the row at hand, which would reorder a volatile method's calls.
    boolean wanted =
        call.isBatch()
            || (Settings.mode() == Settings.Mode.KERNEL
                && call.volatility() != Volatility.VOLATILE);
    return wanted && call.fitsKernel();
  }

  /** Whether the key of a join, sort or shuffle is computed in a projection below its operator. */
  static boolean wantsKeyColumn(Expression key) {
    return needsTask(key) || Trees.contains(key, PathChoice::wantsKernel);
  }

  static boolean wantsReuse(Expression expression) {
    return expression instanceof ScalarCall call && call.reusesResults();
  }
}
