package dev.arrowsmith.spark;

import dev.arrowsmith.spark.internal.function.PendingCall;
import dev.arrowsmith.spark.internal.session.Registration;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;

/** Brings functions into a running Spark session. */
public final class Arrowsmith {
  private Arrowsmith() {}

  /**
   * Registers every function on the class path, jars from {@code ADD JAR} included. It may be
   * repeated.
   */
  public static void register(SparkSession spark) {
    Registration.registerAll(spark);
  }

  /** A named argument for a generated {@code Column} method, like {@code name => value} in SQL. */
  public static Column named(String name, Column value) {
    return PendingCall.namedArgument(name, value);
  }
}
