package dev.arrowsmith.spark.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.apache.spark.unsafe.bitset.BitSetMethods;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table function's output straight into Spark's binary row format, row after row in one
 * array. A row starts as a copy of a template, which holds the columns carried beside the call and
 * zeros for the function's own. Those are then added in order, each by its type's method.
 */
public final class RowWriter {
  private static final int WORD = Long.BYTES;
  private static final int BASE = Platform.BYTE_ARRAY_OFFSET;
  private static final int FIRST_CAPACITY = 1 << 12;
  private static final int SHORT_TEXT = 32;

  private final int carried;
  private final int bitmapBytes;
  private final ValueType schema;
  private final @Nullable UnsafeProjection[] encoders;
  private final boolean[] isInSlot;
  private final GenericInternalRow single = new GenericInternalRow(1);
  private byte[] page = new byte[FIRST_CAPACITY];
  // Each row follows a word that holds its size.
  private int finished;
  private int start;
  private int end;
  private int field;

  /** For rows of {@code carried} columns and then those of {@code schema}. */
  public RowWriter(int carried, ValueType schema) {
    this.carried = carried;
    this.schema = schema;
    this.bitmapBytes = UnsafeRow.calculateBitSetWidthInBytes(carried + schema.members().size());
    this.encoders = new UnsafeProjection[schema.members().size()];
    this.isInSlot = new boolean[encoders.length];
  }

  /** Starts a row, and drops one that was not finished. */
  public void begin(UnsafeRow template) {
    int size = template.getSizeInBytes();
    start = finished + WORD;
    end = start;
    field = carried;
    reserve(size);
    Object base = template.getBaseObject();
    long from = template.getBaseOffset();
    // For the usual few words, a loop beats the call that copyMemory is.
    for (int i = 0; i < size; i += WORD) {
      Platform.putLong(page, (long) BASE + start + i, Platform.getLong(base, from + i));
    }
    end += size;
  }

  /** Points {@code row} at the row that has been written and not yet finished. */
  public void peek(UnsafeRow row) {
    row.pointTo(page, (long) BASE + start, end - start);
  }

  public void finish() {
    Platform.putInt(page, (long) BASE + finished, end - start);
    finished = end;
  }

  /** The bytes of all finished rows. */
  public int size() {
    return finished;
  }

  /** Points {@code row} at the finished row at {@code position}, and returns the next one's. */
  public int read(int position, UnsafeRow row) {
    return read(page, position, row);
  }

  /** The same for what {@link #takeRows} has given. */
  public static int read(byte[] page, int position, UnsafeRow row) {
    int size = Platform.getInt(page, (long) BASE + position);
    row.pointTo(page, (long) BASE + position + WORD, size);
    return position + WORD + size;
  }

  /** Moves the finished rows to an array of their own. */
  public byte[] takeRows() {
    byte[] rows = Arrays.copyOf(page, finished);
    clear();
    return rows;
  }

  public void clear() {
    finished = 0;
  }

  /** Lets go of an empty page that has grown beyond {@code bytes}. */
  public void trim(int bytes) {
    if (page.length > Math.max(bytes, FIRST_CAPACITY)) {
      page = new byte[FIRST_CAPACITY];
    }
  }

  /** The name of the column that comes next. */
  public String nextColumn() {
    return schema.members().get(field - carried).name();
  }

  public void addNull() {
    BitSetMethods.set(page, (long) BASE + start, field++);
  }

  public void add(boolean value) {
    Platform.putBoolean(page, nextSlot(), value);
  }

  public void add(byte value) {
    Platform.putByte(page, nextSlot(), value);
  }

  public void add(short value) {
    Platform.putShort(page, nextSlot(), value);
  }

  public void add(int value) {
    Platform.putInt(page, nextSlot(), value);
  }

  public void add(long value) {
    Platform.putLong(page, nextSlot(), value);
  }

  public void add(float value) {
    Platform.putFloat(page, nextSlot(), value);
  }

  public void add(double value) {
    Platform.putDouble(page, nextSlot(), value);
  }

  /** Adds a NULL if {@code value} is null, and says whether the caller must add the value. */
  public boolean isPresent(@Nullable Object value) {
    if (value == null) {
      addNull();
    }
    return value != null;
  }

  public void add(String value) {
    if (value.length() > SHORT_TEXT || !addAscii(value)) {
      add(value.getBytes(UTF_8));
    }
  }

  private boolean addAscii(String value) {
    int length = value.length();
    int padded = pad(length);
    byte[] bytes = page;
    int at = end;
    int allBits = 0;
    for (int i = 0; i < length; i++) {
      char c = value.charAt(i);
      allBits |= c;
      bytes[at + i] = (byte) c;
    }
    if (allBits > Byte.MAX_VALUE) {
      return false;
    }
    addPointer(length, padded);
    return true;
  }

  public void add(byte[] value) {
    int padded = pad(value.length);
    System.arraycopy(value, 0, page, end, value.length);
    addPointer(value.length, padded);
  }

  /** Adds a value of any type in Spark's stored form. Spark's own code lays it out. */
  public void addStored(Object value) {
    int column = field - carried;
    UnsafeProjection encoder = encoders[column];
    if (encoder == null) {
      DataType type = SparkTypes.of(schema.member(column));
      isInSlot[column] = UnsafeRow.isFixedLength(type);
      encoder = UnsafeProjection.create(new DataType[] {type});
      encoders[column] = encoder;
    }
    single.update(0, value);
    UnsafeRow encoded = encoder.apply(single);
    int header = 2 * WORD;
    int extra = encoded.getSizeInBytes() - header;
    if (isInSlot[column]) {
      add(encoded.getLong(0));
    } else {
      reserve(extra);
      Platform.copyMemory(
          encoded.getBaseObject(),
          encoded.getBaseOffset() + header,
          page,
          (long) BASE + end,
          extra);
      addPointer((int) encoded.getLong(0), extra);
    }
  }

  private long nextSlot() {
    return (long) BASE + start + bitmapBytes + (long) field++ * WORD;
  }

  private void addPointer(int length, int padded) {
    add((long) (end - start) << Integer.SIZE | length);
    end += padded;
  }

  /** Makes room for whole words. The padding is zero, because Spark compares rows as bytes. */
  private int pad(int length) {
    long padded = (length + WORD - 1L) & -WORD;
    reserve(padded);
    if (padded > 0) {
      Platform.putLong(page, BASE + end + padded - WORD, 0);
    }
    return (int) padded;
  }

  private void reserve(long bytes) {
    if (end + bytes > page.length) {
      grow(end + bytes);
    }
  }

  private void grow(long needed) {
    int most = ByteArrayMethods.MAX_ROUNDED_ARRAY_LENGTH;
    if (needed > most) {
      throw new ValueException("one row would take over 2 GiB, which Spark cannot hold");
    }
    page = Arrays.copyOf(page, (int) Math.min(most, Math.max(needed, 2L * page.length)));
  }
}
