/**
 * The expression for a call of a scalar function, and the ways to run it on one row. It may use
 * {@code function}, {@code reuse} and what those use. Its other subpackages build on it.
 */
package dev.arrowsmith.spark.internal.scalar;
