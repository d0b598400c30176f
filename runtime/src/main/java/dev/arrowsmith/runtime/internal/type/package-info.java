/**
 * What {@code ValueType} is made of, and the one parser of its DDL. The processor uses this package
 * too, so it may use neither Arrow nor Spark.
 */
package dev.arrowsmith.runtime.internal.type;
