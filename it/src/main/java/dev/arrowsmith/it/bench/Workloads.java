package dev.arrowsmith.it.bench;

import java.util.List;
import java.util.stream.Stream;

/** Every workload, in the order of the report. */
final class Workloads {
  private Workloads() {}

  static List<Workload> all() {
    return Stream.of(ScalarWorkloads.all(), AggregateWorkloads.all(), TableWorkloads.all())
        .flatMap(List::stream)
        .toList();
  }

  static Workload named(String name) {
    return all().stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }
}
