package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.FileBlock;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** The calls of a function on vectors. Each batch of input rows is a group of one call. */
final class VectorFeed implements Feed {
  private final LateralTask task;
  private final PartitionScope partition;
  private final InputRows input;
  private final UnsafeProjection templates;
  private final boolean terminates;
  private @Nullable OpenTable open;
  private @Nullable BatchBuilder builder;
  private Object[] vectors = {};
  private int rows;
  private boolean callIsDue;
  // Where the input stands, and the row read there, if it has left the last batch's file.
  private @Nullable FileBlock ahead;
  private @Nullable InternalRow waiting;

  VectorFeed(LateralTask task, PartitionScope partition, InputRows input) {
    this.task = task;
    this.partition = partition;
    this.input = input;
    this.templates = OutputRows.templates(task.carried(), task.call().schema());
    this.terminates = task.call().signature().has(TableSignature.Feature.TERMINATES);
  }

  @Override
  public boolean nextGroup() {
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
    rows = 0;
    long carriedBytes = 0;
    UnsafeRow template = null;
    InternalRow row = first;
    do {
      if (template == null || !task.carried().isEmpty()) {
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
    open = task.open(partition);
    ValueType type =
        ValueType.struct(task.varying().mapToObj(this::column).toArray(ValueType.Member[]::new));
    // What terminate gives must not depend on where batches end, so each row is a call.
    builder =
        open.newBatchBuilder(
            type,
            task.columns(),
            terminates ? new Settings.BatchLimits(1, Long.MAX_VALUE) : task.limits());
    return builder;
  }

  private ValueType.Member column(int position) {
    Parameter parameter = task.call().parameter(position);
    return ValueType.field(
        parameter.name(),
        SparkTypes.concrete(parameter.type(), task.arguments().get(position).dataType()));
  }

  @Override
  public boolean nextCall() {
    boolean due = callIsDue;
    callIsDue = false;
    return due;
  }

  @Override
  public @Nullable Object invoke() throws Throwable {
    return open().kernel.eval(vectors);
  }

  @Override
  public void endGroup() {
    if (terminates) {
      open().run.closeInstance();
    }
    if (task.lateral().outer()) {
      open().output.addUnmatched(rows);
    }
  }

  @Override
  public OpenTable open() {
    return requireNonNull(open);
  }
}
