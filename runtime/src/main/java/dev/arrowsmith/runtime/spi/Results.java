package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code Stream}, {@code Iterator} or {@code Iterable} that one call returned. */
@SuppressWarnings("try") // Users' close methods may throw anything.
final class Results implements AutoCloseable {
  private static final Pattern LIST_ITERATOR =
      Pattern.compile(
          "java\\.util\\.(ArrayDeque|ArrayList|Arrays|ImmutableCollections|LinkedList)\\$.*");
  private static final String PIPELINE = "java.util.stream.StreamSpliterators$";

  private final Object returned;
  private @Nullable Spliterator<?> streamed;
  private @Nullable Iterator<?> iterated;

  Results(Object returned) {
    this.returned = returned;
  }

  // Not in the constructor, so that the source is closed even if opening it fails.
  private void open() {
    if (streamed == null && iterated == null) {
      if (returned instanceof Stream<?> stream) {
        streamed = stream.spliterator();
      } else {
        iterated = returned instanceof Iterator<?> it ? it : ((Iterable<?>) returned).iterator();
      }
    }
  }

  /** Hands over the next element, if there is one. */
  boolean advance(Consumer<Object> out) {
    open();
    if (streamed != null) {
      return streamed.tryAdvance(out);
    }
    boolean found = requireNonNull(iterated).hasNext();
    if (found) {
      out.accept(iterated.next());
    }
    return found;
  }

  /** Hands over the remaining elements if they exist already, so that none has to be computed. */
  void forEachMade(Consumer<Object> out) {
    open();
    if (streamed != null) {
      if (!streamed.getClass().getName().startsWith(PIPELINE)
          && streamed.hasCharacteristics(Spliterator.SIZED)) {
        streamed.forEachRemaining(out);
      }
    } else if (returned instanceof Collection
        || LIST_ITERATOR.matcher(returned.getClass().getName()).matches()) {
      requireNonNull(iterated).forEachRemaining(out);
    }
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
