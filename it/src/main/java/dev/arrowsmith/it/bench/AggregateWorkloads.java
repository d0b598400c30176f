package dev.arrowsmith.it.bench;

import java.util.List;

/** Aggregates. Their Python peers are in {@code aggregate_peers.py}. */
final class AggregateWorkloads {
  private AggregateWorkloads() {}

  static List<Workload> all() {
    return List.of();
  }
}
