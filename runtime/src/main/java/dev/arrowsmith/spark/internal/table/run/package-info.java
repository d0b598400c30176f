/**
 * Runs a table function on an executor: a feed hands it input, and a cursor hands Spark its output.
 * It knows no plan node, so it uses neither {@code table.plan} nor {@code table.analysis}.
 */
package dev.arrowsmith.spark.internal.table.run;
