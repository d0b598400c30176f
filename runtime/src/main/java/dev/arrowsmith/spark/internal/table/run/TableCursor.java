package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.internal.table.TableRun;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/**
 * The output of one partition. Nothing is read, set up or run until a row is asked for. A subclass
 * hands the function its input: group by group, and call by call within a group.
 */
abstract class TableCursor extends scala.collection.AbstractIterator<InternalRow>
    implements TableRun.Call {
  private enum State {
    BETWEEN_GROUPS,
    CALLING,
    ENDING,
    DONE
  }

  final PartitionScope partition;
  final TableTask task;

  /** Whether the current group has yet to get its one call. */
  boolean callIsDue;

  private final SQLMetric outputRows;
  private final boolean terminates;
  private final SamplingTimer timer;
  private State state = State.BETWEEN_GROUPS;

  // Null before the first group, and after the last, when it may hold another partition's rows.
  private @Nullable HeldOutput held;
  private boolean pulling;
  private boolean ready;
  private @Nullable FunctionException later;

  TableCursor(PartitionScope partition) {
    this.partition = partition;
    this.task = partition.task;
    this.outputRows = task.metrics().outputRows();
    this.terminates = task.call().signature().has(Feature.TERMINATES);
    this.timer = new SamplingTimer(task.metrics().time());
  }

  /** Moves to the next group and begins it. The first one runs the set-up. */
  abstract boolean nextGroup();

  /** Moves to the group's next call, which {@link #invoke} then makes. */
  boolean nextCall() {
    boolean due = callIsDue;
    callIsDue = false;
    return due;
  }

  /** Follows the last output of a group. */
  void endGroup() {
    open().run.endGroup();
    open().output.addUnmatched();
  }

  final OpenTable open() {
    return partition.open();
  }

  @Override
  public final boolean hasNext() {
    if (!ready) {
      ready = (held != null && held.advance()) || fill();
    }
    return ready;
  }

  @Override
  public final InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    ready = false;
    outputRows.add(1);
    return requireNonNull(held).row;
  }

  /** Runs the function until there is output, and moves to its first row. False at the end. */
  private boolean fill() {
    while (state != State.DONE) {
      if (held != null && !held.isEmpty()) {
        return held.advance();
      } else if (pulling) {
        pull();
      } else if (state == State.CALLING) {
        makeCall();
      } else if (state == State.ENDING) {
        endGroup();
        state = State.BETWEEN_GROUPS;
      } else if (nextGroup()) {
        state = State.CALLING;
        if (held == null) {
          held = open().output.held;
        }
      } else {
        state = State.DONE;
        held = null;
        partition.end();
      }
    }
    return false;
  }

  /** A failure waits for the rows that came before it, which may be all that a LIMIT needs. */
  private void pull() {
    if (later != null) {
      throw later;
    }
    timer.start();
    try {
      pulling = open().run.pull();
    } catch (FunctionException failure) {
      later = failure;
    }
    timer.stop();
  }

  private void makeCall() {
    if (nextCall()) {
      timer.start();
      pulling = open().run.call(this);
      timer.stop();
      return;
    }
    state = State.ENDING;
    if (terminates) {
      timer.start();
      pulling = open().run.terminate();
      timer.stop();
    }
  }
}
