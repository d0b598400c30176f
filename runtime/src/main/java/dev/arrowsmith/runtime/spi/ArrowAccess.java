package dev.arrowsmith.runtime.spi;

import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/** Turns Arrow's failure to reach JDK internals into one error that names the fix. */
public final class ArrowAccess {
  @SuppressWarnings("StaticAssignmentOfThrowable") // Only the first attempt shows the real cause.
  private static final @Nullable Throwable FAILURE = probe();

  private ArrowAccess() {}

  private static @Nullable Throwable probe() {
    try {
      MemoryUtil.directBuffer(0, 0);
      return null;
    } catch (LinkageError | RuntimeException failure) {
      return failure;
    }
  }

  public static void require() {
    if (FAILURE != null) {
      throw new IllegalStateException(
          "Arrow cannot reach its memory. Start the JVM with"
              + " --add-opens=java.base/java.nio=ALL-UNNAMED, and from JDK 24 on also with"
              + " --sun-misc-unsafe-memory-access=allow",
          FAILURE);
    }
  }
}
