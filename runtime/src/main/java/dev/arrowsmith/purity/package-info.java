/**
 * Proves from bytecode that a function's results may be reused or folded, with {@link
 * dev.arrowsmith.purity.Purity} as the way in and a class for each group of rules. It may use its
 * two subpackages, the annotations and the ASM that Spark ships, and knows nothing of Spark SQL.
 */
package dev.arrowsmith.purity;
