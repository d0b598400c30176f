/**
 * The values of type variables: how they are read from Spark's rows, kept, compared and stored. It
 * may use {@code catalyst}, and knows nothing of functions or their calls.
 */
package dev.arrowsmith.spark.internal.generic;
