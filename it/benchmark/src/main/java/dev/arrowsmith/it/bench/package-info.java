/**
 * The program behind {@code ./benchmark}, which runs each contender in a worker process and reports
 * the figures. It uses only the public API of Arrowsmith.
 */
package dev.arrowsmith.it.bench;
