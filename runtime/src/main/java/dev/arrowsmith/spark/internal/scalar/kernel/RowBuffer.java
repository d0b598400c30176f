package dev.arrowsmith.spark.internal.scalar.kernel;

import dev.arrowsmith.runtime.spi.VectorWriter;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.bitset.BitSetMethods;
import org.jspecify.annotations.Nullable;

/** Copies of some input rows, packed into one array. */
final class RowBuffer implements Frame {
  private final int fields;
  private byte[] bytes = new byte[1 << 12];
  private int[] offsets = new int[1 << 8];
  private int rows;
  private long firstHandle;

  RowBuffer(int fields) {
    this.fields = fields;
  }

  void clear() {
    rows = 0;
  }

  void add(UnsafeRow row) {
    int start = offsets[rows];
    int end = Math.addExact(start, row.getSizeInBytes());
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length * 2));
    }
    if (rows + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, offsets.length * 2);
    }
    row.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET + (long) start);
    offsets[++rows] = end;
  }

  int capacity() {
    return bytes.length;
  }

  /** Lets go of the rows' memory, for the rest of the task to use. */
  void free() {
    bytes = new byte[0];
  }

  int bytes() {
    return offsets[rows];
  }

  void numberFrom(long handle) {
    firstHandle = handle;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public @Nullable ColumnVector column(int ordinal) {
    return null;
  }

  @Override
  public boolean isNull(int row, int ordinal) {
    return BitSetMethods.isSet(bytes, address(row), ordinal);
  }

  /** Begins a batch with a column of four or eight bytes, at a fraction of a cursor's cost. */
  void copyNumbers(int ordinal, Selection selected, int count, VectorWriter out) {
    long field = UnsafeRow.calculateBitSetWidthInBytes(fields) + (long) ordinal * Long.BYTES;
    boolean isWide = out.slotBytes() == Long.BYTES;
    out.begin(count);
    for (int position = 0; position < count; position++) {
      int row = selected.rowAt(position);
      if (isNull(row, ordinal)) {
        out.setNull(position);
      } else if (isWide) {
        out.setLong(position, Platform.getLong(bytes, address(row) + field));
      } else {
        out.setInt(position, Platform.getInt(bytes, address(row) + field));
      }
    }
  }

  @Override
  public IntFunction<InternalRow> newCursor() {
    UnsafeRow stored = new UnsafeRow(fields);
    return row -> pointed(stored, row);
  }

  /** A cursor whose rows end in their handle. */
  IntFunction<InternalRow> newCursorWithHandles() {
    UnsafeRow stored = new UnsafeRow(fields);
    UnsafeRow handle = UnsafeRow.createFromByteArray(2 * Long.BYTES, 1);
    JoinedRow joined = new JoinedRow(stored, handle);
    return row -> {
      pointed(stored, row);
      handle.setLong(0, firstHandle + row);
      return joined;
    };
  }

  private UnsafeRow pointed(UnsafeRow view, int row) {
    view.pointTo(bytes, address(row), offsets[row + 1] - offsets[row]);
    return view;
  }

  private long address(int row) {
    return Platform.BYTE_ARRAY_OFFSET + (long) offsets[row];
  }
}
