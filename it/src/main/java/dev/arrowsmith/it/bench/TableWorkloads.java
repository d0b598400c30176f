package dev.arrowsmith.it.bench;

import java.util.List;

/** Table functions. Their Python peers are in {@code table_peers.py}. */
final class TableWorkloads {
  private TableWorkloads() {}

  static List<Workload> all() {
    return List.of();
  }
}
