/**
 * Calls a table function and checks what it emits, in the same way with Spark and without. It may
 * use Arrow and the rest of {@code runtime}, and nothing of Spark.
 */
package dev.arrowsmith.runtime.internal.table;
