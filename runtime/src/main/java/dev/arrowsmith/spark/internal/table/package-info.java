/**
 * What is known about a call of a table function once it has been analyzed. The packages for
 * analysis, planning and running all share it, and it uses none of them.
 */
package dev.arrowsmith.spark.internal.table;
