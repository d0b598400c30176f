/**
 * Skips calls of pure functions on values that repeat, by a memo or by a file's dictionary. It uses
 * the task's memory budget, and knows nothing of the calls that it serves.
 */
package dev.arrowsmith.spark.internal.scalar.reuse;
