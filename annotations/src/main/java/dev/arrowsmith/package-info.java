/**
 * The annotations that turn Java methods and classes into SQL functions. They use nothing else of
 * Arrowsmith, and neither Arrow nor Spark.
 */
package dev.arrowsmith;
