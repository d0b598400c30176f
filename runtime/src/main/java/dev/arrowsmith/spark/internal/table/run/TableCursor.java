package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.TableRun;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/** The output of one partition. The function runs only as far as rows are asked for. */
final class TableCursor {
  private enum State {
    CALLING,
    ENDING,
    BETWEEN_GROUPS,
    DONE
  }

  private final Feed calls;
  private final OpenTable open;
  private final TableRun run;
  private final HeldOutput held;
  private final SQLMetric outputRows;
  private final boolean terminates;
  private final SamplingTimer stopwatch;
  private State state = State.CALLING;
  private boolean pulling;
  private boolean ready;
  private @Nullable FunctionException later;

  /** For {@code calls} that have begun their first group. */
  private TableCursor(Feed calls) {
    this.calls = calls;
    this.open = calls.open();
    this.run = open.run;
    this.held = open.held;
    this.outputRows = open.metrics.outputRows();
    this.terminates = open.call.signature().has(Feature.TERMINATES);
    this.stopwatch = new SamplingTimer(open.metrics.time());
  }

  /** Nothing is read or set up until the first row is asked for. */
  static scala.collection.Iterator<InternalRow> over(Feed calls, PartitionScope partition) {
    return new Unopened(calls, partition);
  }

  /** Scala's flatMap would do, but its calls for each row are too varied to be inlined. */
  private static final class Unopened extends scala.collection.AbstractIterator<InternalRow> {
    private final PartitionScope partition;
    private @Nullable Feed calls;
    private @Nullable TableCursor cursor;

    Unopened(Feed calls, PartitionScope partition) {
      this.partition = partition;
      this.calls = calls;
    }

    @Override
    public boolean hasNext() {
      if (calls != null) {
        cursor = calls.nextGroup() ? new TableCursor(calls) : null;
        calls = null;
        if (cursor == null) {
          partition.end();
        }
      }
      return cursor != null && cursor.hasNext();
    }

    @Override
    public InternalRow next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return requireNonNull(cursor).take();
    }
  }

  private boolean hasNext() {
    // After the end, the held rows may be those of another partition.
    if (!ready && state != State.DONE) {
      ready = held.advance();
      if (!ready) {
        fill();
        ready = held.advance();
      }
    }
    return ready;
  }

  private InternalRow take() {
    ready = false;
    outputRows.add(1);
    return held.row;
  }

  private void fill() {
    while (held.isEmpty() && state != State.DONE) {
      if (pulling) {
        pull();
      } else if (state == State.CALLING) {
        call();
      } else if (state == State.ENDING) {
        calls.endGroup();
        state = State.BETWEEN_GROUPS;
      } else if (calls.nextGroup()) {
        state = State.CALLING;
      } else {
        state = State.DONE;
        open.partition().end();
      }
    }
  }

  /** A failure waits for the rows that came before it, which may be all that a LIMIT needs. */
  private void pull() {
    if (later != null) {
      throw later;
    }
    stopwatch.start();
    try {
      pulling = run.pull();
    } catch (FunctionException failure) {
      later = failure;
    }
    stopwatch.stop();
  }

  private void call() {
    if (calls.nextCall()) {
      stopwatch.start();
      pulling = run.call(calls);
      stopwatch.stop();
      return;
    }
    state = State.ENDING;
    if (terminates) {
      stopwatch.start();
      pulling = run.terminate();
      stopwatch.stop();
    }
  }
}
