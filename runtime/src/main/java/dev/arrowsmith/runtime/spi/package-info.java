/**
 * What generated kernels link: signatures, types, readers, writers and base classes. Released jars
 * depend on these members, so none that they use may change. It may use Arrow but never Spark.
 */
package dev.arrowsmith.runtime.spi;
