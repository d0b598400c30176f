package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.BatchSink;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Holds each batch that a function emits to the output schema. */
final class CheckedSink implements BatchSink, AutoCloseable {
  private final TableRun run;
  private final CallSite site;
  private final ValueType schema;
  private final RowDestination destination;
  private final boolean takesVectors;
  private int inputCount = 1;
  private @Nullable VectorSchemaRoot lent;
  private @Nullable VectorSchemaRoot returned;
  private @Nullable BufferAllocator taskMemory;

  CheckedSink(
      TableRun run,
      CallSite site,
      ValueType schema,
      RowDestination destination,
      boolean takesVectors) {
    this.run = run;
    this.site = site;
    this.schema = schema;
    this.destination = destination;
    this.takesVectors = takesVectors;
  }

  void setInputRows(int count) {
    inputCount = count;
  }

  @Override
  public VectorSchemaRoot batch() {
    guarded(this::lend);
    return requireNonNull(lent);
  }

  private void lend() {
    closeLent();
    lent = VectorSchemaRoot.create(Schemas.toArrow(schema), run.allocator.get());
    for (FieldVector vector : lent.getFieldVectors()) {
      vector.setInitialCapacity(Math.max(1, inputCount));
      vector.allocateNew();
    }
  }

  @Override
  public void emit(int rows) {
    guarded(() -> sendLent(rows, null));
  }

  @Override
  public void emit(int rows, int[] inputRows) {
    guarded(() -> sendLent(rows, requireNonNull(inputRows, "inputRows")));
  }

  @Override
  public void emit(VectorSchemaRoot batch) {
    guarded(() -> send(batch, null));
  }

  /** Takes a returned batch. One in the task's memory is freed when another follows it. */
  void addReturned(@Nullable Object element) {
    VectorSchemaRoot batch = (VectorSchemaRoot) element;
    if (batch != returned) {
      closeReturned();
      returned = batch;
      taskMemory = run.allocator.get();
    }
    guarded(() -> send(batch, null));
  }

  private void guarded(Runnable action) {
    try {
      run.requireOwnThread();
      action.run();
    } catch (Throwable cause) {
      throw run.abort(cause);
    }
  }

  private void sendLent(int rows, int @Nullable [] inputRows) {
    if (lent == null) {
      throw site.misuse("emitted without a batch. Call batch() before each emit");
    } else if (rows < 0) {
      throw site.misuse("emitted " + rows + " rows");
    }
    for (FieldVector vector : lent.getFieldVectors()) {
      if (vector.getValidityBuffer().capacity() == 0) {
        throw site.misuse(
            "closed the column " + vector.getName() + " of a batch that the runtime owns");
      } else if (vector instanceof VariableWidthFieldVector text
          && hasValueAfterLastSet(text, rows)) {
        throw site.misuse(
            "set the rows of the column "
                + vector.getName()
                + " out of order, which Arrow does not allow");
      }
    }
    lent.setRowCount(rows);
    send(lent, inputRows);
    closeLent();
  }

  private static boolean hasValueAfterLastSet(VariableWidthFieldVector text, int rows) {
    return IntStream.range(text.getLastSet() + 1, Math.min(rows, text.getValueCapacity()))
        .anyMatch(row -> !text.isNull(row));
  }

  private void send(@Nullable VectorSchemaRoot batch, int @Nullable [] inputRows) {
    if (batch == null) {
      throw site.misuse("emitted null in place of a batch");
    }
    int rows = batch.getRowCount();
    List<FieldVector> vectors = inSchemaOrder(batch.getFieldVectors());
    VectorReader[] columns = new VectorReader[vectors.size()];
    Arrays.setAll(columns, i -> read(vectors.get(i), schema.members().get(i), rows));
    destination.addBatch(columns, rows, origins(rows, inputRows));
  }

  private List<FieldVector> inSchemaOrder(List<FieldVector> vectors) {
    List<String> names = vectors.stream().map(FieldVector::getName).toList();
    if (names.equals(schema.members().stream().map(Member::name).toList())) {
      return vectors;
    }
    List<FieldVector> left = new ArrayList<>(vectors);
    List<FieldVector> ordered = new ArrayList<>();
    for (Member column : schema.members()) {
      int position = Schemas.position(left.stream().map(FieldVector::getName).toList(), column);
      if (position < 0) {
        throw site.misuse(
            "emitted a batch without exactly one column " + column.name() + ": it has " + names);
      }
      ordered.add(left.remove(position));
    }
    if (!left.isEmpty()) {
      throw site.misuse(
          "emitted the column "
              + left.get(0).getName()
              + ", which is not in its schema "
              + TableSignature.describe(schema));
    }
    return ordered;
  }

  private VectorReader read(FieldVector vector, Member column, int rows) {
    if (!ArrowFields.matches(vector.getField(), column.type())) {
      throw site.misuse(
          "emitted the column %s as %s, but its schema says %s"
              .formatted(column.name(), vector.getField(), column.type()));
    } else if (vector.getValueCount() != rows) {
      throw site.misuse(
          "emitted %s values in the column %s of a batch of %s rows. Call setRowCount last"
              .formatted(vector.getValueCount(), column.name(), rows));
    }
    try {
      return VectorReader.of(vector, column.type(), column.name());
    } catch (IllegalArgumentException malformed) {
      throw site.misuse("emitted an unusable column. " + malformed.getMessage());
    }
  }

  private int @Nullable [] origins(int rows, int @Nullable [] inputRows) {
    if (!takesVectors) {
      if (inputRows != null) {
        throw site.misuse("gave inputRows, but takes no vector arguments. Use emit(rows)");
      }
      return null;
    } else if (inputRows == null) {
      if (rows != inputCount) {
        throw site.misuse(
            "emitted %s rows for %s input rows. Say where each belongs with emit(rows, inputRows)"
                .formatted(rows, inputCount));
      }
      return IntStream.range(0, rows).toArray();
    } else if (inputRows.length < rows
        || Arrays.stream(inputRows, 0, rows).anyMatch(row -> row < 0 || row >= inputCount)) {
      throw site.misuse(
          "gave inputRows that do not name one of the %s input rows for each of the %s rows"
              .formatted(inputCount, rows));
    }
    return inputRows;
  }

  private void closeLent() {
    if (lent != null) {
      lent.close();
      lent = null;
    }
  }

  private void closeReturned() {
    if (returned != null) {
      returned.getFieldVectors().stream()
          .filter(vector -> vector.getAllocator() == taskMemory && !run.borrowed.contains(vector))
          .forEach(FieldVector::close);
      returned = null;
    }
  }

  @Override
  public void close() {
    closeLent();
    closeReturned();
  }
}
