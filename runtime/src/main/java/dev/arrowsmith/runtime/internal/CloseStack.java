package dev.arrowsmith.runtime.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Closes what it was given, last first, even if some of it throws an exception or an error. */
public final class CloseStack implements AutoCloseable {
  private final Deque<AutoCloseable> open = new ArrayDeque<>(0);

  public <T extends AutoCloseable> T push(T resource) {
    open.push(resource);
    return resource;
  }

  /** Throws the first failure as it is, with the others suppressed. It may be used again. */
  @Override
  public void close() {
    Throwable first = null;
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (Throwable failure) {
        if (first == null) {
          first = failure;
        } else if (!first.equals(failure)) {
          first.addSuppressed(failure);
        }
      }
    }
    raise(first);
  }

  /**
   * Throws {@code failure}, if there is one. The engine must see its checked exceptions as they
   * are.
   */
  @SuppressWarnings("unchecked")
  public static <T extends Throwable> void raise(@Nullable Throwable failure) throws T {
    if (failure != null) {
      throw (T) failure;
    }
  }
}
