/**
 * What users call to bring functions into Spark, and to pass them arguments from DataFrames. It is
 * a thin front of {@code internal.session}, and names no Catalyst class.
 */
package dev.arrowsmith.spark;
