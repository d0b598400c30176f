package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.support.TestSpark;
import java.nio.file.Path;
import java.util.Random;
import java.util.SplittableRandom;
import org.apache.spark.sql.SparkSession;

/** A session with the random functions and tables that a range of seeds shares. */
final class Round implements AutoCloseable {
  private static final int SEEDS = 2000;

  final SparkSession spark =
      TestSpark.session(
          "spark.sql.ui.explainMode", "simple",
          "spark.sql.timeType.enabled", "true",
          // One task reads all of a table's files.
          "spark.sql.files.minPartitionNum", "1",
          "spark.sql.orc.columnarReaderBatchSize", "128",
          "spark.sql.codegen.aggregate.fastHashMap.capacityBit", "10");
  final RandomFunctions functions;
  private final long number;

  Round(long seed, Path folder) {
    number = Math.floorDiv(seed, SEEDS);
    Random random = random(~number);
    functions = new RandomFunctions(random);
    functions.register(spark, folder);
    PlainTwins.register(functions, spark.udf());
    RandomTables.create(spark, functions.columns, random);
  }

  /** Mixes the seed first, since the first draws from neighbouring seeds are alike. */
  static Random random(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  boolean has(long seed) {
    return Math.floorDiv(seed, SEEDS) == number;
  }

  @Override
  public void close() {
    RandomTables.drop(spark);
  }
}
