package dev.arrowsmith.purity;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * How the analysis got from the function to a piece of code.
 *
 * @param isSetUp whether the code builds a constant or an instance, and so does not run per call
 */
record Trail(@Nullable Trail parent, String step, boolean isSetUp) {
  static final Trail START = new Trail(null, "", false);

  Trail then(String next) {
    return new Trail(this, next, isSetUp);
  }

  Trail thenSetUp(String next) {
    return new Trail(this, next, true);
  }

  String explain(String finding) {
    Deque<String> steps = new ArrayDeque<>();
    for (Trail at = this; at.parent != null; at = at.parent) {
      steps.addFirst(at.step);
    }
    return steps.isEmpty() ? finding : finding + " (in " + String.join(" -> ", steps) + ")";
  }
}
