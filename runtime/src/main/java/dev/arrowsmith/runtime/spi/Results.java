package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code Stream}, {@code Iterator} or {@code Iterable} that one call returned. */
@SuppressWarnings("try") // Users' close methods may throw anything.
final class Results implements AutoCloseable {
  private final Object returned;
  private @Nullable Spliterator<?> streamed;
  private @Nullable Iterator<?> iterated;

  Results(Object returned) {
    this.returned = returned;
  }

  /** Hands over the next element, if there is one. */
  boolean advance(Consumer<Object> out) {
    // The source is opened here, so that it is closed even if opening it fails.
    if (streamed == null && iterated == null) {
      if (returned instanceof Stream<?> stream) {
        streamed = stream.spliterator();
      } else {
        iterated = returned instanceof Iterator<?> it ? it : ((Iterable<?>) returned).iterator();
      }
    }
    if (streamed != null) {
      return streamed.tryAdvance(out);
    }
    boolean found = requireNonNull(iterated).hasNext();
    if (found) {
      out.accept(iterated.next());
    }
    return found;
  }

  @Override
  public void close() throws Exception {
    if (streamed != null) {
      ((Stream<?>) returned).close();
    } else if (returned instanceof AutoCloseable closeable) {
      closeable.close();
    } else if (iterated instanceof AutoCloseable closeable) {
      closeable.close();
    }
  }
}
