package com.acme.released;

import com.acme.released.Scalars.Boxes;
import com.acme.released.Scalars.Everything;
import com.acme.released.Scalars.Leaves;
import com.acme.released.Scalars.Nested;
import com.acme.released.Scalars.Primitives;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.BatchSink;
import dev.arrowsmith.runtime.Utf8View;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Every form of table function. */
public final class Tables {
  record Id(long id) {}

  record Texts(String text, Utf8View view) {}

  @ArrowUdtf
  static Stream<Primitives> oldPrimitives(Everything value) {
    return Stream.of(value.primitives());
  }

  @ArrowUdtf
  static List<Boxes> oldBoxes(Boxes value) {
    return List.of(value);
  }

  @ArrowUdtf
  static Iterator<Leaves> oldLeaves(Leaves value) {
    return List.of(value).iterator();
  }

  @ArrowUdtf
  static void oldNested(Nested value, Consumer<Nested> out) {
    out.accept(value);
  }

  @ArrowUdtf
  static void oldNegate(BigIntVector x, BufferAllocator allocator, @SqlType("id bigint") BatchSink out) {
    allocator.buffer(8).close();
    BigIntVector ids = (BigIntVector) out.batch().getVector(0);
    for (int row = 0; row < x.getValueCount(); row++) {
      ids.setSafe(row, -x.get(row));
    }
    out.emit(x.getValueCount());
  }

  @ArrowUdtf
  Stream<Id> oldLengths(@InputTable Texts row, long factor) {
    return Stream.of(new Id(factor * row.text().length() + row.view().byteLength()));
  }

  @ArrowUdtf
  static void oldPass(@InputTable VectorSchemaRoot batch, BatchSink out) {
    out.emit(batch);
  }

  @ArrowUdtf
  static Iterator<VectorSchemaRoot> oldPassAll(
      @InputTable(perTask = true) Iterator<VectorSchemaRoot> batches) {
    return batches;
  }

  @ArrowUdtf
  @SqlType("id bigint")
  static Stream<Object[]> oldSize(@InputTable(whole = true) VectorSchemaRoot group) {
    return Stream.<Object[]>of(new Object[] {group.getRowCount()});
  }

  @ArrowUdtf
  static Stream<Id> oldCogroup(
      @Key @Nullable Long key, @InputTable Iterator<Id> left, @InputTable List<Id> right) {
    return Stream.of(new Id(100 * key + 10 * left.next().id() + right.size()));
  }

  @ArrowUdtf
  static final class OldTotal {
    private long total;

    static Analysis analyze(Schema rows, String name, Field start) {
      return Analysis.of(name + " bigint").partitionBy(rows.getFields().get(0).getName() + " % 2");
    }

    void eval(@InputTable Id rows, String name, long start) {
      total += start + rows.id();
    }

    void terminate(@Key long key, Consumer<Object[]> out) {
      out.accept(new Object[] {1000 * key + total});
    }
  }
}
