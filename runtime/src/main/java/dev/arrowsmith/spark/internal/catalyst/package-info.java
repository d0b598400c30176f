/**
 * Deals with Scala's and Catalyst's habits once: conversions, trees, generated source, and the base
 * classes of nodes that are written in Java. It knows no kind of function, and uses no other
 * package of {@code spark.internal}.
 */
package dev.arrowsmith.spark.internal.catalyst;
