/**
 * What a workload is: its input, its contenders and the targets among them. It uses no other
 * package of the benchmark.
 */
package dev.arrowsmith.it.bench.model;
