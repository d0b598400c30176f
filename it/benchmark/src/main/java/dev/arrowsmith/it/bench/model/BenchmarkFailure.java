package dev.arrowsmith.it.bench.model;

/** A workload gave no figures that can be trusted. */
public final class BenchmarkFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BenchmarkFailure(String message) {
    super(message);
  }
}
