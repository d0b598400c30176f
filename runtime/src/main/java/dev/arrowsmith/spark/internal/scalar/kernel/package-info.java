/**
 * The {@code ArrowKernel} node, which runs scalar calls a batch at a time on columns that Spark has
 * computed. It uses the calls and the task's Arrow memory, and knows nothing of planning.
 */
package dev.arrowsmith.spark.internal.scalar.kernel;
