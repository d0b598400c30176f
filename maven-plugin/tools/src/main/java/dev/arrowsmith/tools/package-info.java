/**
 * What all tools share: a goal's request, the project's functions, and ways to report. The tools
 * run in a JVM of their own, with the project's Spark and runtime and nothing of Maven.
 */
package dev.arrowsmith.tools;
