/**
 * Moves values between Spark and Arrow by their storage, and holds the memory of a task. It may use
 * {@code catalyst}, {@code host} and the runtime, and knows no kind of function.
 */
package dev.arrowsmith.spark.internal.arrow;
