package dev.arrowsmith.runtime.internal;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Whether failures must travel in JDK classes alone, because their reader cannot load ours. */
public final class ErrorForm {
  private static volatile boolean plain;

  private ErrorForm() {}

  public static void usePlain() {
    plain = true;
  }

  /** What to serialize in place of {@code failure}: itself, or a copy with its text and trace. */
  public static Throwable portable(Throwable failure) {
    return plain ? copy(failure, Collections.newSetFromMap(new IdentityHashMap<>())) : failure;
  }

  private static Throwable copy(Throwable failure, Set<Throwable> seen) {
    Throwable cause = failure.getCause();
    Throwable copy =
        new RuntimeException(
            failure.toString(), cause == null || !seen.add(cause) ? null : copy(cause, seen));
    copy.setStackTrace(failure.getStackTrace());
    return copy;
  }
}
