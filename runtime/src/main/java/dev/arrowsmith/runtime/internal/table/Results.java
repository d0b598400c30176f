package dev.arrowsmith.runtime.internal.table;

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
  private static final Class<?> PLAIN_STREAM = Stream.empty().getClass();

  private final Object returned;
  private final Consumer<Object> out;
  private @Nullable Spliterator<?> streamed;
  private @Nullable Iterator<?> iterated;
  private int untilPause;

  Results(Object returned, Consumer<Object> out) {
    this.returned = returned;
    this.out = out;
  }

  // Not in the constructor, so that the source is closed even if opening it fails.
  private void open() {
    if (streamed == null && iterated == null) {
      if (returned instanceof Stream<?> stream) {
        streamed = (isPlainStream() ? stream : stream.filter(this::handOver)).spliterator();
      } else {
        iterated = returned instanceof Iterator<?> it ? it : ((Iterable<?>) returned).iterator();
      }
    }
  }

  private boolean isPlainStream() {
    return returned.getClass() == PLAIN_STREAM;
  }

  /**
   * Takes each element from the pipeline itself, whose spliterator would keep on the heap all that
   * a {@code flatMap} makes of one element. It is left just one, which ends its step.
   */
  private boolean handOver(@Nullable Object element) {
    out.accept(element);
    return untilPause > 0 && --untilPause == 0;
  }

  /** Hands over the next element, or up to {@code step} of a stream. False if none is left. */
  boolean advance(int step) {
    open();
    if (streamed != null) {
      untilPause = step;
      return isPlainStream() ? advancePlain(streamed) : streamed.tryAdvance(handedOver -> {});
    }
    boolean found = requireNonNull(iterated).hasNext();
    if (found) {
      out.accept(iterated.next());
    }
    return found;
  }

  private boolean advancePlain(Spliterator<?> elements) {
    while (untilPause-- > 0) {
      if (!elements.tryAdvance(out)) {
        return false;
      }
    }
    return true;
  }

  /** Gives the remaining elements if they exist already, so that none has to be computed. */
  void forEachMade(Consumer<Object> action) {
    open();
    if (streamed != null) {
      if (isPlainStream()
          && streamed.hasCharacteristics(Spliterator.SIZED)
          && !streamed.getClass().getName().startsWith(PIPELINE)) {
        streamed.forEachRemaining(action);
      }
    } else if (returned instanceof Collection
        || LIST_ITERATOR.matcher(returned.getClass().getName()).matches()) {
      requireNonNull(iterated).forEachRemaining(action);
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
