/**
 * Runs a table function on an executor: a cursor hands it input as Spark asks for its output. It
 * knows no plan node, so it uses neither {@code table.plan} nor {@code table.analysis}.
 */
package dev.arrowsmith.spark.internal.table.run;
