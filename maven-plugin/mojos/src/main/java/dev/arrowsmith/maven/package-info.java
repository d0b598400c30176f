/**
 * The goals of the Maven plugin. Each reads its parameters, and hands the work to a package below
 * this one or to a tool in a forked JVM. Maven's own JVM never loads Spark.
 */
package dev.arrowsmith.maven;
