/**
 * The annotation processors, which take each class with functions through validation and writing,
 * and the compiler plugin that notices when they did not run. They may use the packages below this
 * one, and neither Arrow nor Spark.
 */
package dev.arrowsmith.processor;
