package dev.arrowsmith.it.bench;

/** A workload gave no figures that can be trusted. */
final class BenchmarkFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BenchmarkFailure(String message) {
    super(message);
  }
}
