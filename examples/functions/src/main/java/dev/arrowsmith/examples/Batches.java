package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.BatchSink;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Table functions on Arrow batches. */
public final class Batches {
  private Batches() {}

  /** Doubles x and adds 10 to y. */
  @ArrowUdtf
  public static void shiftPoints(
      @InputTable @SqlType("x int, y int") VectorSchemaRoot points, BatchSink out) {
    VectorSchemaRoot shifted = out.batch();
    map(
        (IntVector) points.getVector("x"),
        (IntVector) shifted.getVector("x"),
        x -> Math.multiplyExact(x, 2));
    map(
        (IntVector) points.getVector("y"),
        (IntVector) shifted.getVector("y"),
        y -> Math.addExact(y, 10));
    out.emit(points.getRowCount());
  }

  /** One row of x and twice y for each pair of arguments. */
  @ArrowUdtf
  public static void doubleY(IntVector x, IntVector y, @SqlType("x int, y int") BatchSink out) {
    VectorSchemaRoot doubled = out.batch();
    map(x, (IntVector) doubled.getVector("x"), value -> value);
    map(y, (IntVector) doubled.getVector("y"), value -> Math.multiplyExact(value, 2));
    out.emit(x.getValueCount());
  }

  /** Keeps the rows whose id is 1. */
  @ArrowUdtf
  public static void keepIdOne(
      @InputTable @SqlType("id bigint, age bigint") VectorSchemaRoot people, BatchSink out) {
    BigIntVector ids = (BigIntVector) people.getVector("id");
    BigIntVector ages = (BigIntVector) people.getVector("age");
    VectorSchemaRoot kept = out.batch();
    BigIntVector keptIds = (BigIntVector) kept.getVector("id");
    BigIntVector keptAges = (BigIntVector) kept.getVector("age");
    int count = 0;
    for (int row = 0; row < people.getRowCount(); row++) {
      // Reading the buffer spares the NULL check on every row but the few that match.
      if (BigIntVector.get(ids.getDataBuffer(), row) == 1 && !ids.isNull(row)) {
        keptIds.set(count, 1);
        keptAges.copyFrom(row, count++, ages);
      }
    }
    out.emit(count);
  }

  private static void map(IntVector from, IntVector to, IntUnaryOperator change) {
    for (int row = 0; row < from.getValueCount(); row++) {
      if (!from.isNull(row)) {
        to.set(row, change.applyAsInt(from.get(row)));
      }
    }
  }
}
