package dev.arrowsmith.spark.internal.kernel;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.jspecify.annotations.Nullable;

/**
 * Computes one expression for a batch of rows at a time, on demand.
 *
 * <p>When Spark asks for a row, the step selects that row and the following ones that its guard
 * says Spark will ask for. A selected row's <em>position</em> is its index in that batch. A failure
 * is kept for the row that caused it, and thrown only if Spark asks for that row.
 */
public abstract class Step {
  /** Ends another step's batch where going on would replace results that Spark has yet to read. */
  @SuppressWarnings("StaticAssignmentOfThrowable") // A signal, with no trace or state.
  private static final RuntimeException NOT_YET =
      new RuntimeException(null, null, false, false) {
        private static final long serialVersionUID = 1L;
      };

  final KernelRun run;
  final PlannedStep planned;
  private final @Nullable BasePredicate guard;
  private final Map<Integer, Exception> failures = new HashMap<>();

  // The selection covers `span` rows from the one whose handle is `origin`.
  private long origin;
  private int span;
  private int[] positions = {};
  private int[] rows = {};

  // The positions that have results.
  private int from;
  private int end;
  private @Nullable VectorReader results;

  /** Takes in one selected row, and returns whether there is room for more. */
  @FunctionalInterface
  interface RowSink {
    boolean add(InternalRow row, int position);
  }

  Step(KernelRun run, PlannedStep planned) {
    this.run = run;
    this.planned = planned;
    this.guard =
        planned.isGuarded()
            ? org.apache.spark.sql.catalyst.expressions.Predicate.create(planned.guard())
            : null;
    if (guard != null) {
      guard.initialize(run.partition());
    }
  }

  /** Where the result for {@code handle} is, or -1 if {@link #compute} must be called first. */
  public final int position(long handle) {
    if (guard == null) {
      long position = handle - origin;
      return position >= from && position < end ? (int) position : -1;
    }
    int position = selected(handle);
    return position >= from && position < end ? position : -1;
  }

  private int selected(long handle) {
    long offset = handle - origin;
    if (offset < 0 || offset >= span) {
      return -1;
    }
    return guard == null ? (int) offset : positions[(int) offset];
  }

  /** Makes sure that there is a result for {@code handle}, and returns its position. */
  public final int compute(long handle) {
    int known = position(handle);
    if (known >= 0) {
      return known;
    }
    int row = (int) handle;
    throwIfFailed(row);
    int awaited = run.awaitedRow;
    if (awaited >= 0 && row > awaited && end > from && rowAt(end - 1) >= awaited) {
      throw NOT_YET;
    }
    run.awaitedRow = awaited < 0 ? row : awaited;
    try {
      int position = selected(handle);
      if (position < end || !canResume()) {
        forget();
        origin = handle;
        gather(handle);
        position = 0;
      }
      from = position;
      end = position;
      end = evaluate(position);
      throwIfFailed(row);
      return position;
    } finally {
      run.awaitedRow = awaited;
    }
  }

  private void throwIfFailed(int row) {
    Exception failure = failures.get(row);
    if (failure != null) {
      throw Scala.raise(failure);
    }
  }

  /** The result at {@code position}, in Spark's form. */
  public abstract @Nullable Object value(int position);

  /** A kernel's results, by position. */
  public final VectorReader results() {
    return requireNonNull(results);
  }

  /** Calls {@link #select}, and collects what {@link #evaluate} needs. */
  abstract void gather(long handle);

  /** Computes results from {@code position} on, and returns the first position without one. */
  abstract int evaluate(int position);

  /** Whether {@link #evaluate} can go on in a selection after it has stopped early. */
  boolean canResume() {
    return false;
  }

  /**
   * Selects at most {@code limit} rows and returns how many. The first is the one asked for, so its
   * failure is thrown; a later row's failure only ends the batch.
   */
  final int select(int limit, @Nullable RowSink sink) {
    Frame frame = run.frame();
    int first = (int) origin;
    int available = frame.rows() - first;
    if (guard == null && sink == null) {
      span = Math.min(limit, available);
      return span;
    }
    if (guard != null && positions.length < available) {
      positions = new int[available];
      rows = new int[available];
    }
    IntFunction<InternalRow> cursor = frame.newCursor();
    int count = 0;
    int offset = 0;
    try {
      for (boolean room = true; room && count < limit && offset < available; offset++) {
        InternalRow row = cursor.apply(first + offset);
        boolean wanted = guard == null || offset == 0 || guard.eval(row);
        room = !wanted || sink == null || sink.add(row, count);
        if (guard != null) {
          positions[offset] = wanted ? count : -1;
          rows[count] = first + offset;
        }
        count += wanted ? 1 : 0;
      }
    } catch (Exception failure) {
      if (offset == 0) {
        throw failure;
      }
      if (failure != NOT_YET) {
        failures.put(first + offset, failure);
      }
    }
    span = offset;
    return count;
  }

  /** The frame's row at a position. */
  final int rowAt(int position) {
    return guard == null ? (int) origin + position : rows[position];
  }

  /** How many results there are from {@code position} on. */
  final int resultsFrom(int position) {
    return end - position;
  }

  final void setResults(VectorReader reader) {
    results = reader;
  }

  final void failAt(int position, Exception failure) {
    failures.put(rowAt(position), failure);
  }

  /** Drops the selection and its results. */
  void forget() {
    span = 0;
    from = 0;
    end = 0;
    results = null;
    failures.clear();
  }

  /** Frees what the step keeps from batch to batch. */
  void close() {}
}
