package com.acme.released;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.arrowsmith.spark.TableArgument;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Calls the public methods of the generated classes, as a user's program does. */
public final class Program {
  public static Dataset<Row> dataFrames(SparkSession spark) {
    ScalarsSpark.register(spark);
    Dataset<Row> ids =
        spark.range(3).select(TablesSpark.oldNegate(ScalarsSpark.oldTwice(col("id"))));
    return TablesSpark.oldPass(TableArgument.of(ids))
        .where(ScalarsSpark.oldIsNull(col("id")).equalTo(false))
        .agg(AggregatesSpark.oldVectors(col("id"), lit(2)), Aggregates_OldBatchesSpark.oldBatches(col("id")));
  }

  public static List<Object> kernels() {
    try (BufferAllocator allocator = new RootAllocator();
        BigIntVector x = new BigIntVector("id", allocator)) {
      x.setSafe(0, 1);
      x.setSafe(1, 2);
      x.setValueCount(2);
      try (var twice = ScalarsArrow.oldTwice(x, allocator);
          var counter = ScalarsArrow.oldCount();
          var counts = counter.apply(2, allocator);
          var adder = ScalarsArrow.oldRowSum(10);
          var sums = adder.apply(new BigIntVector[] {x, x}, allocator);
          var first = Aggregates_OldPrimitiveArrow.oldPrimitive(1);
          var second = Aggregates_OldPrimitiveArrow.oldPrimitive(1);
          var negated = TablesArrow.oldNegate(x, allocator);
          var total = Tables_OldTotalArrow.oldTotal(VectorSchemaRoot.of(x), "n", 10, 1, allocator)) {
        first.add(x);
        second.merge(first.toBytes());
        second.merge(first);
        return List.of(
            twice.toString(),
            counts.toString(),
            sums.toString(),
            second.result(),
            AggregatesArrow.oldVectors(x, 3),
            negated.getVector(0).toString(),
            total.getVector("n").toString());
      }
    }
  }
}
