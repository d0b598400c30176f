/**
 * Runs the processor ahead of the compile, and keeps its output in step with the sources. It uses
 * javac's API and the compiler plugin's configuration.
 */
package dev.arrowsmith.maven.generate;
