/**
 * What generated Spark glue extends and calls. Released jars link it, so its members stay as they
 * are. It hands the work to the internal packages, and names none of Spark's plans.
 */
package dev.arrowsmith.spark.spi;
