/**
 * The types that a function's own code sees, such as its text views, its batch sink and its
 * failures. They are public API, and may use Arrow but never Spark.
 */
package dev.arrowsmith.runtime;
