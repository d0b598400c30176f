/**
 * Maps SQL types to Arrow's, and checks vectors before their memory is read. It may use Arrow, the
 * types and the helpers of the runtime, but never Spark.
 */
package dev.arrowsmith.runtime.internal.vector;
