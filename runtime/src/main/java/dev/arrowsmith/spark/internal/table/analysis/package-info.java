/**
 * Turns a call in SQL or in the DataFrame API into a logical plan: it binds the arguments and
 * tables, and settles the output's columns and the keys. It may use {@code table.plan}.
 */
package dev.arrowsmith.spark.internal.table.analysis;
