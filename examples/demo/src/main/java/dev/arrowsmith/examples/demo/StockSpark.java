package dev.arrowsmith.examples.demo;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Option;
import scala.collection.immutable.Map$;

/** Gives a baseline a session in which nothing of Arrowsmith can take part. */
public final class StockSpark {
  private StockSpark() {}

  /** A session on the same cluster as {@code spark}, without any extension. */
  public static SparkSession session(SparkSession spark) {
    // Every public way to a new session loads the extensions on the class path.
    return new org.apache.spark.sql.classic.SparkSession(
        spark.sparkContext(),
        Option.apply(spark.sharedState()),
        Option.empty(),
        new SparkSessionExtensions(),
        Map$.MODULE$.empty(),
        Map$.MODULE$.empty());
  }
}
