/**
 * The logical and physical nodes of table functions, and the rules that lead from one to the other.
 * It may use {@code table.run}, and nothing of {@code table.analysis}.
 */
package dev.arrowsmith.spark.internal.table.plan;
