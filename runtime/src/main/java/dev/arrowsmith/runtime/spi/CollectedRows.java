package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.table.ObjectRows;
import dev.arrowsmith.runtime.internal.table.RowDestination;
import dev.arrowsmith.runtime.internal.vector.Schemas;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Gathers a table function's whole output in one batch. */
final class CollectedRows implements RowDestination, AutoCloseable {
  private final TableKernel kernel;
  private final ValueType schema;
  private final VectorWriter writer;
  private final List<Integer> carried;
  private int count;

  /** Adds to {@code carried} the number of each input row that is emitted. */
  CollectedRows(
      TableKernel kernel, ValueType schema, BufferAllocator allocator, List<Integer> carried) {
    this.carried = carried;
    this.kernel = kernel;
    this.schema = schema;
    this.writer = new VectorWriter(schema, allocator);
    writer.begin(1);
  }

  @Override
  public void carry(Object columns) {
    carried.add((Integer) columns);
  }

  @Override
  public void addRecord(Object record) {
    writer.reserve(count + 1);
    kernel.writeRecord(writer, count++, record, ResultLimits.ANSI);
  }

  @Override
  public void addValues(@Nullable Object[] values) {
    writer.reserve(count + 1);
    new ObjectRows(ResultLimits.ANSI)
        .store(values, schema, new ObjectRows.VectorCells(writer, count++));
  }

  @Override
  public void addBatch(VectorReader[] columns, int rows, int @Nullable [] inputRows) {
    writer.reserve(count + rows);
    for (int i = 0; i < columns.length; i++) {
      for (int row = 0; row < rows; row++) {
        writer.child(i).copy(count + row, columns[i], row);
      }
    }
    count += rows;
  }

  /** Fails if there is a NULL where {@code declared}, the output's fields, allow none. */
  void requireValues(List<Field> declared, CallSite site) {
    VectorReader all = writer.toReader(count);
    for (int row = 0; row < count; row++) {
      requireMembers(declared, all, row, "", site);
    }
  }

  private static void requireMembers(
      List<Field> fields, VectorReader parent, int row, String prefix, CallSite site) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      VectorReader in = parent.child(i);
      if (in.isNull(row) && !field.isNullable()) {
        throw Schemas.forbiddenNull(site, prefix + field.getName());
      } else if (!in.isNull(row) && !field.getChildren().isEmpty()) {
        boolean isStruct = in.kind == ValueType.Kind.STRUCT;
        int end = isStruct ? row + 1 : in.start(row + 1);
        for (int at = isStruct ? row : in.start(row); at < end; at++) {
          requireMembers(Schemas.members(field), in, at, prefix + field.getName() + ".", site);
        }
      }
    }
  }

  /** The caller closes the batch. */
  VectorSchemaRoot toBatch() {
    List<FieldVector> vectors = new ArrayList<>();
    for (ValueType.Member column : schema.members()) {
      vectors.add(writer.child(vectors.size()).toVector(column.name(), count));
    }
    return new VectorSchemaRoot(Schemas.toArrow(schema), vectors, count);
  }

  @Override
  public void close() {
    writer.close();
  }
}
