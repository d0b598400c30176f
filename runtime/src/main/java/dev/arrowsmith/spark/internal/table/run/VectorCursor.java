package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.FileBlock;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.function.ColumnTypes;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Calls a function on vectors. Each batch of input rows is a group of one call. */
final class VectorCursor extends TableCursor {
  private final InputRows input;
  private final UnsafeProjection templates;
  private @Nullable BatchBuilder builder;
  private Object[] vectors = {};
  // Where the input stands, and the row read there, if it has left the last batch's file.
  private @Nullable FileBlock ahead;
  private @Nullable InternalRow waiting;

  VectorCursor(PartitionScope partition) {
    super(partition);
    this.input = partition.inputs.get(0);
    this.templates = task.templates();
  }

  @Override
  boolean nextGroup() {
    InternalRow first = waiting;
    if (ahead == null) {
      first = input.next();
    } else {
      ahead.restore();
      ahead = null;
    }
    if (first == null) {
      return false;
    }
    VectorSchemaRoot batch = gather(first, builder == null ? setUp() : builder);
    vectors = batch.getFieldVectors().toArray();
    open().run.beginGroup(null);
    open().run.setInput(0, batch);
    callIsDue = true;
    return true;
  }

  /** A batch ends with its file, so that {@code input_file_name()} is right for its output. */
  private VectorSchemaRoot gather(InternalRow first, BatchBuilder batch) {
    FileBlock file = FileBlock.current();
    batch.begin();
    int rows = 0;
    long carriedBytes = 0;
    UnsafeRow template = null;
    InternalRow row = first;
    do {
      if (template == null || !task.join().carried().isEmpty()) {
        template = templates.apply(row).copy();
        carriedBytes += template.getSizeInBytes();
      }
      open().output.setInputRow(rows++, template);
      batch.add(row);
      row = batch.isFull(carriedBytes) ? null : input.next();
    } while (row != null && file.isCurrent());
    if (!file.isCurrent()) {
      waiting = row;
      ahead = FileBlock.current();
      file.restore();
    }
    partition.holdCarried(carriedBytes);
    return batch.finish();
  }

  private BatchBuilder setUp() {
    TableTask.Input arguments = task.inputs().get(0);
    List<DataType> given = arguments.columns().stream().map(BoundReference::dataType).toList();
    ValueType type =
        ColumnTypes.ofVector(arguments.type(), SparkTypes.nested(arguments.type(), given));
    // What terminate gives must not depend on where batches end, so each row is a call.
    boolean terminates = task.call().signature().has(TableSignature.Feature.TERMINATES);
    Settings.BatchLimits limits =
        terminates ? new Settings.BatchLimits(1, Long.MAX_VALUE) : task.limits();
    builder = open().own(new BatchBuilder(type, arguments.columns(), limits, open()));
    return builder;
  }

  @Override
  public @Nullable Object invoke() throws Throwable {
    return open().kernel.eval(vectors);
  }
}
