package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.runtime.internal.StateLayout;
import dev.arrowsmith.runtime.spi.StateInput;
import dev.arrowsmith.runtime.spi.StateOutput;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Rows of one group, held on the heap by column. */
final class HeldRows {
  private final HeldColumn[] columns;
  private int count;

  /** How much of these rows the task's budget has been told of. */
  long booked;

  HeldRows(boolean[] fixedLength) {
    columns = new HeldColumn[fixedLength.length];
    Arrays.setAll(columns, i -> new HeldColumn(fixedLength[i]));
  }

  int count() {
    return count;
  }

  long bytes() {
    long bytes = 0;
    for (HeldColumn column : columns) {
      bytes += column.bytes(count);
    }
    return bytes;
  }

  /** The heap that the rows take, with the room for more. */
  long capacity() {
    long capacity = 0;
    for (HeldColumn column : columns) {
      capacity += column.capacity();
    }
    return capacity;
  }

  /** Copies the row's first fields, one per column. */
  void add(UnsafeRow row) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].set(count, row, i);
    }
    count++;
  }

  void addAll(HeldRows other) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(count, other.columns[i], other.count);
    }
    count += other.count;
  }

  void clear() {
    for (HeldColumn column : columns) {
      column.clear();
    }
    count = 0;
  }

  /** Each column as a container with a field per row. */
  UnsafeRow[] columns() {
    UnsafeRow[] containers = new UnsafeRow[columns.length];
    Arrays.setAll(containers, i -> columns[i].toContainer(count));
    return containers;
  }

  byte[] save(StateLayout layout) {
    int size = Integer.BYTES;
    for (HeldColumn column : columns) {
      size += column.savedBytes(count);
    }
    StateOutput out = new StateOutput(layout, size);
    out.writeInt(count);
    for (HeldColumn column : columns) {
      column.save(out, count);
    }
    return out.toBytes();
  }

  void load(StateInput in) {
    count = in.readSize();
    for (HeldColumn column : columns) {
      column.load(in, count);
    }
    in.finish();
  }
}
