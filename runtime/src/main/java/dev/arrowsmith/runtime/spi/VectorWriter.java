package dev.arrowsmith.runtime.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.internal.vector.ArrowAccess;
import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.util.MemoryUtil;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Builds a batch of values in Arrow's layout, and can be reused for the next.
 *
 * <p>After {@link #begin}, give each row one value or {@link #setNull}, in ascending order. Rows
 * start out valid, so storing a value touches no bitmap. Accesses are unchecked: use only the
 * setter of the writer's type, on rows that were reserved.
 */
public final class VectorWriter implements AutoCloseable {
  private static final int DECIMAL_BYTES = 16;
  // Arrow's offsets are ints, and so are the sizes of Java's arrays.
  private static final long LARGEST_OFFSET = Integer.MAX_VALUE - 16;

  public final Kind kind;
  private final ValueType type;
  private final BufferAllocator allocator;
  private final VectorWriter root;
  private final VectorWriter[] children;
  private final GrowingBuffer validity;
  private final GrowingBuffer offsets;
  private final GrowingBuffer data;

  private int reservedRows;
  private int rowsWithOffset;
  private int end;
  private long bytesWritten;
  private long byteLimit = Long.MAX_VALUE;

  public VectorWriter(ValueType type, BufferAllocator allocator) {
    this(type, allocator, null);
  }

  private VectorWriter(ValueType type, BufferAllocator allocator, @Nullable VectorWriter root) {
    ArrowAccess.require();
    this.type = type;
    this.kind = type.layout().kind();
    this.allocator = allocator;
    this.root = root == null ? this : root;
    this.validity = new GrowingBuffer(allocator);
    this.offsets = new GrowingBuffer(allocator);
    this.data = new GrowingBuffer(allocator);
    this.children = new VectorWriter[type.layout().members().size()];
    for (int i = 0; i < children.length; i++) {
      children[i] = new VectorWriter(type.layout().member(i), allocator, this.root);
    }
  }

  /** Sets the size at which {@link #isFull} asks for the batch to end. */
  public void limitBytes(long limit) {
    byteLimit = limit;
  }

  public boolean isFull() {
    return bytesWritten >= byteLimit;
  }

  /** The bytes of text and of nested values in this batch. */
  public long bytesWritten() {
    return bytesWritten;
  }

  /** Starts a batch with room for {@code rows} rows. */
  public void begin(int rows) {
    reset();
    reserve(rows);
  }

  /** Starts a batch in which the rows outside {@code selected} are NULL already. */
  void begin(int rows, long[] selected) {
    begin(rows);
    keepOnly(selected);
  }

  /** Starts a batch whose fixed-width values the caller stores in bulk, and returns where. */
  public long beginBulk(int rows) {
    reset();
    grow(rows, false);
    return data.address;
  }

  /** Readies the only row of a fixed-width batch for a new value, which its vector will show. */
  public void rewriteOnlyRow() {
    MemoryUtil.putByte(validity.address, (byte) 1);
    data.fill(0, kind.valueBytes(1), 0);
  }

  private void reset() {
    reservedRows = 0;
    rowsWithOffset = 0;
    end = 0;
    bytesWritten = 0;
    validity.releaseIfShared();
    offsets.releaseIfShared();
    data.releaseIfShared();
    for (VectorWriter child : children) {
      child.reset();
    }
    if (kind.offsetBytes > 0) {
      offsets.reserve(kind.offsetBytes);
      storeOffset(0, 0);
    }
  }

  private void keepOnly(long[] selected) {
    for (int word = 0; word < selected.length; word++) {
      long bits = MemoryUtil.LITTLE_ENDIAN ? selected[word] : Long.reverseBytes(selected[word]);
      MemoryUtil.putLong(validity.address + (long) word * Long.BYTES, bits);
    }
    if (kind == Kind.STRUCT) {
      for (VectorWriter child : children) {
        child.keepOnly(selected);
      }
    }
  }

  /** Makes room for {@code rows} rows in all. */
  public void reserve(int rows) {
    if (rows > reservedRows) {
      grow(Math.max(rows, (int) Math.min(LARGEST_OFFSET, reservedRows * 2L)), true);
    }
  }

  private void grow(int wanted, boolean zeroValues) {
    int rows = (int) Math.min(Integer.MAX_VALUE, (wanted + 63L) & ~63L);
    long validityBytes = Kind.BOOLEAN.valueBytes(rows);
    validity.reserve(validityBytes);
    validity.fill(Kind.BOOLEAN.valueBytes(reservedRows), validityBytes, 0xFF);
    if (kind.isFixedWidth()) {
      data.reserve(kind.valueBytes(rows));
      // NULL slots must not show what the memory held before.
      data.fill(kind.valueBytes(zeroValues ? reservedRows : wanted), kind.valueBytes(rows), 0);
    } else if (kind == Kind.STRUCT) {
      for (VectorWriter child : children) {
        child.grow(zeroValues ? rows : wanted, zeroValues);
      }
    } else {
      offsets.reserve((rows + 1L) * kind.offsetBytes);
    }
    reservedRows = rows;
  }

  public void setNull(int row) {
    long address = validity.address + (row >>> 3);
    MemoryUtil.putByte(address, (byte) (MemoryUtil.getByte(address) & ~(1 << (row & 7))));
    if (kind == Kind.STRUCT) {
      for (VectorWriter child : children) {
        child.setNull(row);
      }
    }
  }

  public void setBoolean(int row, boolean value) {
    long address = data.address + (row >>> 3);
    MemoryUtil.putByte(
        address, (byte) (MemoryUtil.getByte(address) | (value ? 1 : 0) << (row & 7)));
  }

  public void setByte(int row, byte value) {
    MemoryUtil.putByte(data.address + row, value);
  }

  public void setShort(int row, short value) {
    MemoryUtil.putShort(data.address + ((long) row << 1), value);
  }

  public void setInt(int row, int value) {
    MemoryUtil.putInt(data.address + ((long) row << 2), value);
  }

  public void setLong(int row, long value) {
    MemoryUtil.putLong(data.address + ((long) row << 3), value);
  }

  public void setFloat(int row, float value) {
    setInt(row, Float.floatToRawIntBits(value));
  }

  public void setDouble(int row, double value) {
    setLong(row, Double.doubleToRawLongBits(value));
  }

  /** Stores a decimal that has the type's scale and fits its precision. */
  public void setDecimal(int row, BigDecimal value) {
    BigInteger unscaled = value.unscaledValue();
    long low = unscaled.longValue();
    long high = unscaled.bitLength() < Long.SIZE ? low >> 63 : unscaled.shiftRight(64).longValue();
    long address = data.address + (long) row * DECIMAL_BYTES;
    MemoryUtil.putLong(address, low);
    MemoryUtil.putLong(address + Long.BYTES, high);
  }

  public void setString(int row, String value) {
    setBinary(row, value.getBytes(UTF_8));
  }

  public void setBinary(int row, byte[] value) {
    MemoryUtil.copyToMemory(value, 0, startBytes(row, value.length), value.length);
  }

  /** Gives {@code row} a value of {@code length} bytes, and returns the address to copy them to. */
  public long startBytes(int row, int length) {
    int start = append(row, length);
    data.reserve(end);
    root.bytesWritten += length;
    return data.address + start;
  }

  /** Gives {@code row} {@code size} elements or entries, and returns the first one's position. */
  public int startElements(int row, int size) {
    int start = append(row, size);
    for (VectorWriter child : children) {
      child.reserve(end);
      root.bytesWritten += size * child.slotBytes();
    }
    return start;
  }

  /** Gives {@code row} the value at {@code from} of a vector of the same type. */
  public void copy(int row, VectorReader in, int from) {
    if (in.isNull(from)) {
      setNull(row);
      return;
    }
    switch (kind.storage) {
      case ANY -> throw new IllegalArgumentException("No vector holds a type variable");
      case BOOLEAN -> setBoolean(row, in.getBoolean(from));
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL ->
          MemoryUtil.copyMemory(
              in.data + kind.valueBytes(from),
              data.address + kind.valueBytes(row),
              kind.valueBytes(1));
      case TEXT, BINARY -> setBinary(row, in.getBinary(from));
      case ARRAY, MAP ->
          copyMembers(startElements(row, in.size(from)), in, in.start(from), in.size(from));
      case STRUCT, VARIANT -> copyMembers(row, in, from, 1);
    }
  }

  /** Copies {@code count} values of each member. */
  private void copyMembers(int start, VectorReader in, int from, int count) {
    for (int member = 0; member < children.length; member++) {
      for (int i = 0; i < count; i++) {
        children[member].copy(start + i, in.child(member), from + i);
      }
    }
  }

  /** The room that a row takes before its text and elements. */
  public long slotBytes() {
    long bytes = kind.valueBytes(1) + kind.offsetBytes;
    for (int i = 0; kind == Kind.STRUCT && i < children.length; i++) {
      bytes += children[i].slotBytes();
    }
    return bytes;
  }

  private int append(int row, int size) {
    if ((long) end + size > LARGEST_OFFSET) {
      throw new ValueException(
          "one vector would hold over 2 GiB or 2^31 elements; use fewer rows per batch");
    }
    fillOffsets(row);
    int start = end;
    end += size;
    rowsWithOffset = row + 1;
    storeOffset(rowsWithOffset, end);
    return start;
  }

  private void fillOffsets(int rows) {
    while (rowsWithOffset < rows) {
      storeOffset(++rowsWithOffset, end);
    }
  }

  private void storeOffset(int index, int offset) {
    if (kind.offsetBytes == Long.BYTES) {
      MemoryUtil.putLong(offsets.address + ((long) index << 3), offset);
    } else {
      MemoryUtil.putInt(offsets.address + ((long) index << 2), offset);
    }
  }

  /** An array's elements, a map's keys (0) or values (1), or a struct's field. */
  public VectorWriter child(int index) {
    return children[index];
  }

  /** Ends the batch. The reader is valid until this writer begins another or is closed. */
  public VectorReader toReader(int rows) {
    int childRows = finish(rows);
    VectorReader[] readers = new VectorReader[children.length];
    Arrays.setAll(readers, i -> children[i].toReader(childRows));
    return new VectorReader(
        kind, rows, type.scale(), validity.address, offsets.address, data.address, readers);
  }

  /** Ends the batch as a vector that shares its memory. The caller closes the vector. */
  public FieldVector toVector(String name, int rows) {
    return toVector(ArrowFields.of(name, type), rows);
  }

  /** The same with a {@code field} of this writer's type. */
  public FieldVector toVector(Field field, int rows) {
    FieldVector vector = field.createVector(allocator);
    try {
      load(vector, rows);
      return vector;
    } catch (RuntimeException failure) {
      vector.close();
      throw failure;
    }
  }

  private int finish(int rows) {
    if (kind.offsetBytes == 0) {
      return rows;
    }
    fillOffsets(rows);
    return end;
  }

  private void load(FieldVector vector, int rows) {
    int childRows = finish(rows);
    if (rows % Byte.SIZE != 0) {
      // Bits past the last row would count as values if the vector later grew.
      long last = validity.address + rows / Byte.SIZE;
      MemoryUtil.putByte(last, (byte) (MemoryUtil.getByte(last) & ((1 << (rows % Byte.SIZE)) - 1)));
    }
    long validityBytes = Kind.BOOLEAN.valueBytes(rows);
    validity.fill(validityBytes, validity.capacity, 0);
    List<ArrowBuf> buffers = new ArrayList<>(3);
    buffers.add(validity.buffer(validityBytes));
    if (kind.offsetBytes > 0) {
      buffers.add(offsets.buffer((rows + 1L) * kind.offsetBytes));
    }
    if (kind.isFixedWidth() || kind.holdsBytes()) {
      buffers.add(data.buffer(kind.holdsBytes() ? end : kind.valueBytes(rows)));
    }
    int nulls = BitVectorHelper.getNullCount(buffers.get(0), rows);
    vector.loadFieldBuffers(new ArrowFieldNode(rows, nulls), buffers);

    FieldVector parent = vector;
    if (kind == Kind.MAP) {
      parent = vector.getChildrenFromFields().get(0);
      // Arrow makes an all-valid bitmap for an empty buffer and a null count of 0.
      parent.loadFieldBuffers(new ArrowFieldNode(childRows, 0), List.of(allocator.getEmpty()));
    }
    List<FieldVector> childVectors = parent.getChildrenFromFields();
    for (int i = 0; i < children.length; i++) {
      children[i].load(childVectors.get(i), childRows);
    }
  }

  @Override
  public void close() {
    validity.close();
    offsets.close();
    data.close();
    reservedRows = 0;
    for (VectorWriter child : children) {
      child.close();
    }
  }
}
