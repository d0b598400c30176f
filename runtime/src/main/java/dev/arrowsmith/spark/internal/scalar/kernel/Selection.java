package dev.arrowsmith.spark.internal.scalar.kernel;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.vectorized.ColumnVector;

/** The rows of one batch: those of a run of the frame's rows in which no gate is NULL. */
final class Selection {
  private final KernelRun run;
  private final List<Expression> gates;
  private long origin;
  private int span;
  private int count;
  private boolean hasGaps;
  // Where there are gaps: each row's position, and each position's row. Rows count from the origin.
  private int[] positions = {};
  private int[] offsets = {};

  Selection(KernelRun run, List<Expression> gates) {
    this.run = run;
    this.gates = gates;
  }

  int position(long handle) {
    long offset = handle - origin;
    if (offset < 0 || offset >= span) {
      return Step.UNKNOWN;
    }
    return hasGaps ? positions[(int) offset] : (int) offset;
  }

  /** Selects at most {@code limit} of the {@code rows} from {@code handle} on; returns how many. */
  int select(long handle, int rows, int limit) {
    origin = handle;
    IntPredicate passes = gates.stream().flatMap(this::test).reduce(IntPredicate::and).orElse(null);
    if (passes == null) {
      span = Math.min(rows, limit);
      count = span;
    } else {
      selectWhere(passes, rows, limit);
    }
    hasGaps = count < span;
    return count;
  }

  /** The test of a row's offset, unless the gate is known to be open for all. */
  private Stream<IntPredicate> test(Expression gate) {
    if (gate instanceof KernelResult result) {
      Step step = run.step(result.index());
      return Stream.of(offset -> step.hasValue(origin + offset));
    }
    int ordinal = ((BoundReference) gate).ordinal();
    Frame frame = run.frame();
    ColumnVector column = frame.column(ordinal);
    if (column != null && !column.hasNull()) {
      return Stream.of();
    }
    return Stream.of(offset -> !frame.isNull((int) origin + offset, ordinal));
  }

  private void selectWhere(IntPredicate passes, int rows, int limit) {
    if (positions.length < rows) {
      positions = new int[rows];
      offsets = new int[rows];
    }
    count = 0;
    for (span = 0; span < rows && count < limit; span++) {
      if (passes.test(span)) {
        offsets[count] = span;
        positions[span] = count++;
      } else {
        positions[span] = Step.SKIPPED;
      }
    }
  }

  /** Ends the batch before the row at position {@code kept}. */
  void keep(int kept) {
    if (kept < count) {
      span = (int) (handleAt(kept) - origin);
      count = kept;
    }
  }

  void clear() {
    span = 0;
    count = 0;
  }

  boolean hasGaps() {
    return hasGaps;
  }

  long handleAt(int position) {
    return origin + (hasGaps ? offsets[position] : position);
  }

  /** The frame's row at a position. */
  int rowAt(int position) {
    return (int) handleAt(position);
  }

  /** How many rows, selected or not, the batch covers from {@code handle} on. */
  int rowsFrom(long handle) {
    return (int) (origin + span - handle);
  }
}
