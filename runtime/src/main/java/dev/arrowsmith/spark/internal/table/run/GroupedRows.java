package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.table.TableLayout;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.RowOrdering$;
import org.jspecify.annotations.Nullable;

/** Splits rows that are sorted by their keys into groups. Without keys, they are all one group. */
final class GroupedRows {
  private final InputRows input;
  private final @Nullable BaseOrdering ordering;
  // A row that has been read and not yet handed out. Outside a group, it is the next one's first.
  private @Nullable InternalRow waiting;
  private @Nullable InternalRow first;
  private boolean started;
  private boolean inGroup;

  GroupedRows(InputRows input, List<BoundReference> keys) {
    this.input = input;
    this.ordering =
        keys.isEmpty()
            ? null
            : RowOrdering$.MODULE$.create(
                Scala.seq(keys.stream().map(TableLayout::ascending).toList()), Scala.seqOf());
  }

  /** Skips what is left of the current group, and returns the first row of the next, or null. */
  @Nullable InternalRow peekGroup() {
    if (!started) {
      started = true;
      waiting = input.next();
    } else if (ordering == null && inGroup) {
      // Nothing follows, so the rest need not even be read.
      inGroup = false;
      waiting = null;
    }
    while (inGroup) {
      next();
    }
    return waiting;
  }

  /** Enters the group that {@link #peekGroup} found. */
  void enterGroup() {
    inGroup = true;
    first = ordering == null ? null : requireNonNull(waiting).copy();
  }

  boolean hasNext() {
    if (inGroup && waiting == null) {
      waiting = input.next();
      inGroup = belongs(waiting);
    }
    return inGroup;
  }

  private boolean belongs(@Nullable InternalRow row) {
    return row != null && (ordering == null || ordering.compare(first, row) == 0);
  }

  /** The group's next row, valid until the one after it is asked for. Null at its end. */
  @Nullable InternalRow next() {
    if (!inGroup) {
      return null;
    }
    InternalRow row = waiting;
    if (row != null) {
      waiting = null;
      return row;
    }
    row = input.next();
    if (!belongs(row)) {
      inGroup = false;
      waiting = row;
      return null;
    }
    return row;
  }

  /** The input at the group's next row, if that may be read in bulk from its columns. */
  @Nullable InputRows asColumns() {
    if (!inGroup || ordering != null || (waiting != null && !input.isColumnar())) {
      return null;
    } else if (waiting != null) {
      waiting = null;
      input.skip(-1);
    }
    return input;
  }
}
