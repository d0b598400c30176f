package dev.arrowsmith.runtime.internal.vector;

import static java.util.Objects.requireNonNull;

import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * Turns an Arrow that is too old, or that cannot reach JDK internals, into one error that names the
 * fix.
 */
public final class ArrowAccess {
  @SuppressWarnings("StaticAssignmentOfThrowable") // Only the first attempt shows the real cause.
  private static final @Nullable Throwable FAILURE = probe();

  private ArrowAccess() {}

  private static @Nullable Throwable probe() {
    try {
      // The latest addition to Arrow that the runtime calls.
      requireNonNull(MemoryUtil.class.getMethod("getLong", long.class));
      MemoryUtil.directBuffer(0, 0);
      return null;
    } catch (NoSuchMethodException | LinkageError | RuntimeException failure) {
      return failure;
    }
  }

  public static void require() {
    if (FAILURE instanceof NoSuchMethodException) {
      throw new IllegalStateException(
          "This Arrow is too old. Arrowsmith needs version 18.1.0 or later of arrow-vector and arrow-memory-core",
          FAILURE);
    } else if (FAILURE != null) {
      throw new IllegalStateException(
          "Arrow cannot reach its memory. Start the JVM with"
              + " --add-opens=java.base/java.nio=ALL-UNNAMED, and from JDK 24 on also with"
              + " --sun-misc-unsafe-memory-access=allow",
          FAILURE);
    }
  }
}
