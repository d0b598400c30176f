/**
 * One model of a function for all three kinds: its overloads, the binding of a call to one of them,
 * what analysis decided about that call, and its constants. It may use {@code catalyst}, {@code
 * generic}, {@code host} and {@code purity}, and knows neither how a kind runs nor how it is
 * registered.
 */
package dev.arrowsmith.spark.internal.function;
