package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.arrow.ColumnBuilder;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Gathers some columns of Spark's rows in Arrow batches. It owns the last batch that it gave. */
final class BatchBuilder implements AutoCloseable {
  private static final int FIRST_ROWS = 64;
  private static final int TRIAL_ROWS = 4;
  private static final int GROWTH = 8;

  private final List<BoundReference> columns;
  private final int[] ordinals;
  private final ColumnBuilder[] builders;
  private final Settings.BatchLimits limits;
  private final BufferAllocator allocator;
  private final OpenTable open;
  private final boolean measuresOutput;
  private final long slotBytes;
  private int mostRows;
  private long mostBytes;
  private int count;
  private int reserved;

  BatchBuilder(
      ValueType type, List<BoundReference> columns, Settings.BatchLimits limits, OpenTable open) {
    this.columns = columns;
    this.limits = limits;
    this.allocator = open.run.allocator.get();
    this.open = open;
    this.measuresOutput =
        open.call.signature().has(Feature.EMITS_BATCHES)
            && !open.call.schema().members().stream().allMatch(m -> m.type().kind().isFixedWidth());
    this.mostRows = measuresOutput ? Math.min(TRIAL_ROWS, limits.rows()) : limits.rows();
    this.ordinals = columns.stream().mapToInt(BoundReference::ordinal).toArray();
    this.builders =
        type.members().stream()
            .map(m -> new ColumnBuilder(m.name(), m.type(), open.site.zone(), allocator))
            .toArray(ColumnBuilder[]::new);
    this.slotBytes = Stream.of(builders).mapToLong(builder -> builder.slotBytes).sum();
  }

  /** Nothing tells how much text a function makes of a row, so its batches grow as that is seen. */
  private void chooseLimits() {
    long room = open.partition().batchRoom();
    mostBytes = Math.min(limits.bytes(), room);
    if (measuresOutput && count > 0) {
      long fitting = room * count / Math.max(1, open.run.largestBatch());
      long grown = Math.max(mostRows, (long) GROWTH * count);
      mostRows = (int) Math.max(1, Math.min(limits.rows(), Math.min(grown, fitting)));
    }
  }

  /** All the Arrow memory that the task holds. */
  long allocatedBytes() {
    return allocator.getAllocatedMemory();
  }

  /** Frees the last batch, and starts the next. */
  void begin() {
    release();
    chooseLimits();
    count = 0;
    reserved = FIRST_ROWS;
    for (ColumnBuilder builder : builders) {
      builder.begin(reserved);
    }
  }

  void add(InternalRow row) {
    if (count == reserved) {
      reserved = Math.multiplyExact(reserved, 2);
      for (ColumnBuilder builder : builders) {
        builder.writer.reserve(reserved);
      }
    }
    for (int i = 0; i < builders.length; i++) {
      builders[i].set(count, row, ordinals[i]);
    }
    count++;
  }

  /** Whether the batch has reached a limit, counting {@code otherBytes} that are held with it. */
  boolean isFull(long otherBytes) {
    long bytes = otherBytes;
    for (ColumnBuilder builder : builders) {
      bytes += builder.bytes(count);
    }
    return count >= mostRows || (count > 0 && bytes >= mostBytes);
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
            .allMatch(c -> ColumnBuilder.canCopy(source.column(c.ordinal()), c.dataType()))) {
      return false;
    }
    release();
    chooseLimits();
    long fitting = Math.max(1, Math.min(mostRows, mostBytes / Math.max(1, slotBytes)));
    count = (int) Math.min(fitting, source.numRows() - input.position());
    for (int i = 0; i < builders.length; i++) {
      builders[i].copy(source.column(ordinals[i]), input.position(), count);
    }
    input.skip(count);
    return true;
  }

  VectorSchemaRoot finish() {
    List<FieldVector> vectors = Stream.of(builders).map(builder -> builder.vector(count)).toList();
    open.metrics.batches().add(1);
    return new VectorSchemaRoot(
        vectors.stream().map(FieldVector::getField).toList(), vectors, count);
  }

  private void release() {
    Stream.of(builders).forEach(ColumnBuilder::release);
  }

  @Override
  public void close() {
    Stream.of(builders).forEach(ColumnBuilder::close);
  }
}
