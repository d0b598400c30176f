/**
 * The fence around the Spark that we run on: its private fields, what differs between its versions
 * and builds, and the check that it has all that we link. No other package reflects on Spark or
 * tells its classes by name. It may use only {@code catalyst} and the runtime's own internals.
 */
package dev.arrowsmith.spark.internal.host;
