package dev.arrowsmith.spark.spi;

/** How an aggregate is written, which decides how it runs. */
public enum AggregateForm {
  /** A class whose fields are Spark's own aggregation buffer. */
  PRIMITIVE,
  /** A class that stays an object between rows. */
  OBJECT,
  /** A class whose {@code add} takes Arrow vectors. */
  BATCHES,
  /** A static method on all of a group's rows. */
  WHOLE_GROUP
}
