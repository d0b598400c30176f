/**
 * The entry point of the JVM that a goal forks. It starts Spark and one tool, and no other package
 * uses it.
 */
package dev.arrowsmith.tools.main;
