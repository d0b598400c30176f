/**
 * The workloads, with the functions and peers that only they call. They use the model and the
 * examples, and know nothing of how they are run.
 */
package dev.arrowsmith.it.bench.workloads;
