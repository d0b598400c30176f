/**
 * The tool behind the {@code check} goal, which looks for answers that depend on how Spark runs a
 * function. It uses no other tool.
 */
package dev.arrowsmith.tools.check;
