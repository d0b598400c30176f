/**
 * Decides how each scalar call runs, and moves calls within a plan so that they can. It may use
 * every other scalar package; only the session's rule installer uses it.
 */
package dev.arrowsmith.spark.internal.scalar.planning;
