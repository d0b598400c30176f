package dev.arrowsmith.spark.internal.arrow;

import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import java.time.ZoneId;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.util.TransferPair;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Makes an Arrow column of Spark's rows or columns, batch after batch. A batch starts with {@link
 * #begin}, {@link #copy} or {@link #share}, and the builder owns the vector that it gives.
 */
public final class ColumnBuilder implements AutoCloseable {
  public final VectorWriter writer;

  /** The room that a row takes before its text and elements. */
  public final long slotBytes;

  private final Field field;
  private final ZoneId zone;
  private final ValueType type;
  private final ArrowSetter setter;
  private @Nullable FieldVector shared;
  private int sharedStart;
  private @Nullable FieldVector vector;

  /** For a type whose decimals have their real precision. */
  public ColumnBuilder(String name, ValueType type, ZoneId zone, BufferAllocator allocator) {
    this.field = ArrowFields.of(name, type, zone);
    this.zone = zone;
    this.type = type;
    this.setter = ArrowSetter.of(type);
    this.writer = new VectorWriter(type, allocator);
    this.slotBytes = writer.slotBytes();
  }

  /** Starts a batch with room for {@code rows} rows, to be {@link #set} in ascending order. */
  public void begin(int rows) {
    release();
    writer.begin(rows);
  }

  public void set(int row, SpecializedGetters from, int index) {
    setter.set(writer, row, from, index);
  }

  /** The bytes of a batch in which {@code rows} rows have been set. */
  public long bytes(int rows) {
    return writer.bytesWritten() + rows * slotBytes;
  }

  /** Whether {@link #copy} can take {@code column}, which is read as {@code type}. */
  public static boolean canCopy(ColumnVector column, DataType type) {
    return ColumnCopier.supports(column, type);
  }

  /** Makes a batch of {@code count} rows from {@code first} on, in bulk. */
  public void copy(ColumnVector column, int first, int count) {
    release();
    ColumnCopier.copy(column, first, count, writer);
  }

  /** The Arrow vector behind {@code column}, if {@link #share} can take it. */
  public @Nullable FieldVector shareable(@Nullable ColumnVector column) {
    return column instanceof ArrowColumnVector arrow
            && arrow.getValueVector() instanceof FieldVector values
            && ArrowFields.matches(values.getField(), type)
            && ArrowFields.isIn(values.getField(), zone)
        ? values
        : null;
  }

  /** Makes a batch of the rows of {@code values} from {@code first} on, with no copy. */
  public void share(FieldVector values, int first) {
    release();
    shared = values;
    sharedStart = first;
  }

  /** A vector of one value. If its width is fixed, it serves again until it is released. */
  public FieldVector single(SpecializedGetters from, int index) {
    if (vector != null && type.kind().isFixedWidth()) {
      writer.rewriteOnlyRow();
    } else {
      begin(1);
    }
    set(0, from, index);
    return vector == null ? vector(1) : vector;
  }

  /** Ends the batch after {@code rows} rows. */
  public VectorReader reader(int rows) {
    return shared == null
        ? writer.toReader(rows)
        : VectorReader.of(vector(rows), type, field.getName());
  }

  /** Ends the batch after {@code rows} rows, as a vector that lasts until {@link #release}. */
  public FieldVector vector(int rows) {
    FieldVector made = shared == null ? writer.toVector(field, rows) : slice(shared, rows);
    vector = made;
    return made;
  }

  private FieldVector slice(FieldVector source, int rows) {
    TransferPair pair = source.getTransferPair(source.getField(), source.getAllocator());
    pair.splitAndTransfer(sharedStart, rows);
    return (FieldVector) pair.getTo();
  }

  /** Closes the last vector, and keeps the memory for the next batch. */
  public void release() {
    if (vector != null) {
      vector.close();
    }
    vector = null;
    shared = null;
  }

  /** Frees all memory. The builder may be used again. */
  @Override
  public void close() {
    release();
    writer.close();
  }
}
