package dev.arrowsmith.runtime.internal.table;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.BatchSink;
import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.internal.vector.Schemas;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import dev.arrowsmith.runtime.spi.VectorReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  private final boolean takesVectors;
  private final BufferAllocator allocator;
  private final @Nullable VectorSchemaRoot[] inputs;
  private int inputCount = 1;
  private long largestBatch;
  private @Nullable VectorSchemaRoot lent;
  private @Nullable VectorSchemaRoot returned;

  CheckedSink(TableRun run, TableSignature signature) {
    this.run = run;
    this.site = run.site;
    this.schema = run.schema;
    this.takesVectors = signature.takesVectors();
    this.allocator = run.allocator.get();
    this.inputs = new VectorSchemaRoot[Math.max(1, signature.tables().size())];
  }

  void setInput(int table, VectorSchemaRoot batch) {
    inputs[table] = batch;
    inputCount = batch.getRowCount();
    largestBatch = 0;
  }

  long largestBatch() {
    return largestBatch;
  }

  @Override
  public VectorSchemaRoot batch() {
    guarded(this::lend);
    return requireNonNull(lent);
  }

  private void lend() {
    closeLent();
    lent = VectorSchemaRoot.create(Schemas.toArrow(schema, site.zone()), allocator);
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

  void addReturned(@Nullable Object element) {
    replaceReturned(element);
    guarded(() -> send(returned, null));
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
    long bytes = 0;
    for (FieldVector vector : vectors) {
      bytes += vector.getBufferSize();
    }
    largestBatch = Math.max(largestBatch, bytes);
    run.destination.addBatch(columns, rows, origins(rows, inputRows));
  }

  private List<FieldVector> inSchemaOrder(List<FieldVector> vectors) {
    List<String> names = vectors.stream().map(FieldVector::getName).toList();
    if (Schemas.hasNames(schema.members(), names)) {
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

  /**
   * Frees the batch that was returned last, as far as it is in the task's memory and no part of
   * {@code next} or of the input.
   */
  void replaceReturned(@Nullable Object next) {
    VectorSchemaRoot last = returned;
    returned = (VectorSchemaRoot) next;
    if (last == null || last == returned) {
      return;
    }
    Set<FieldVector> inUse = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.concat(Stream.of(inputs), Stream.of(returned))
        .filter(Objects::nonNull)
        .forEach(batch -> addWithChildren(batch.getFieldVectors(), inUse));
    last.getFieldVectors().stream()
        .filter(vector -> vector.getAllocator() == allocator && !inUse.contains(vector))
        .forEach(FieldVector::close);
  }

  private static void addWithChildren(List<FieldVector> vectors, Set<FieldVector> all) {
    all.addAll(vectors);
    vectors.forEach(vector -> addWithChildren(vector.getChildrenFromFields(), all));
  }

  @Override
  public void close() {
    closeLent();
    replaceReturned(null);
  }
}
