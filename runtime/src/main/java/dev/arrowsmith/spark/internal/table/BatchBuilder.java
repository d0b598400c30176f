package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorWriter;
import dev.arrowsmith.spark.internal.arrow.ArrowSetter;
import dev.arrowsmith.spark.internal.arrow.ColumnCopier;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Gathers some columns of Spark's rows in Arrow batches. It owns the last batch that it gave. */
final class BatchBuilder implements AutoCloseable {
  private static final int FIRST_ROWS = 64;

  private final ValueType type;
  private final List<BoundReference> columns;
  private final int[] ordinals;
  private final ArrowSetter[] setters;
  private final VectorWriter[] writers;
  private final Settings.BatchLimits limits;
  private final SQLMetric batches;
  private final long slotBytes;
  private @Nullable VectorSchemaRoot last;
  private int count;
  private int reserved;

  BatchBuilder(
      ValueType type,
      List<BoundReference> columns,
      Settings.BatchLimits limits,
      BufferAllocator allocator,
      SQLMetric batches) {
    this.type = type;
    this.columns = columns;
    this.limits = limits;
    this.batches = batches;
    this.ordinals = columns.stream().mapToInt(BoundReference::ordinal).toArray();
    this.setters =
        type.members().stream().map(m -> ArrowSetter.of(m.type())).toArray(ArrowSetter[]::new);
    this.writers =
        type.members().stream()
            .map(m -> new VectorWriter(m.type(), allocator))
            .toArray(VectorWriter[]::new);
    this.slotBytes = Stream.of(writers).mapToLong(VectorWriter::slotBytes).sum();
  }

  /** Frees the last batch, and starts the next. */
  void begin() {
    release();
    count = 0;
    reserved = FIRST_ROWS;
    for (VectorWriter writer : writers) {
      writer.begin(reserved);
    }
  }

  void add(InternalRow row) {
    if (count == reserved) {
      reserved = Math.multiplyExact(reserved, 2);
      for (VectorWriter writer : writers) {
        writer.reserve(reserved);
      }
    }
    for (int i = 0; i < writers.length; i++) {
      setters[i].set(writers[i], count, row, ordinals[i]);
    }
    count++;
  }

  /** Whether the batch has reached a limit, counting {@code otherBytes} that are held with it. */
  boolean isFull(long otherBytes) {
    long bytes = otherBytes + count * slotBytes;
    for (VectorWriter writer : writers) {
      bytes += writer.bytesWritten();
    }
    return count >= limits.rows() || (count > 0 && bytes >= limits.bytes());
  }

  /** The group's next batch, or null at its end. */
  @Nullable VectorSchemaRoot next(GroupedRows rows) {
    if (copyColumns(rows)) {
      return finish();
    }
    begin();
    while (!isFull(0)) {
      InternalRow row = rows.next();
      if (row == null) {
        break;
      }
      add(row);
    }
    return count == 0 ? null : finish();
  }

  private boolean copyColumns(GroupedRows rows) {
    InputRows input = rows.asColumns();
    ColumnarBatch source = input == null ? null : input.columns();
    if (input == null
        || source == null
        || !columns.stream()
            .allMatch(c -> ColumnCopier.supports(source.column(c.ordinal()), c.dataType()))) {
      return false;
    }
    release();
    long fitting = Math.max(1, Math.min(limits.rows(), limits.bytes() / Math.max(1, slotBytes)));
    count = (int) Math.min(fitting, source.numRows() - input.position());
    for (int i = 0; i < writers.length; i++) {
      ColumnCopier.copy(source.column(ordinals[i]), input.position(), count, writers[i]);
    }
    input.skip(count);
    return true;
  }

  VectorSchemaRoot finish() {
    List<FieldVector> vectors = new ArrayList<>();
    try {
      for (int i = 0; i < writers.length; i++) {
        vectors.add(writers[i].toVector(type.members().get(i).name(), count));
      }
    } catch (RuntimeException | Error failure) {
      vectors.forEach(FieldVector::close);
      throw failure;
    }
    batches.add(1);
    last =
        new VectorSchemaRoot(vectors.stream().map(FieldVector::getField).toList(), vectors, count);
    return last;
  }

  private void release() {
    if (last != null) {
      last.close();
      last = null;
    }
  }

  @Override
  public void close() {
    release();
    Stream.of(writers).forEach(VectorWriter::close);
  }
}
