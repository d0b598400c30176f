package dev.arrowsmith.it.bench;

/** What a workload's figures are. */
enum Measure {
  QUERY_TIME("ns per row"),
  PEAK_MEMORY("MiB"),
  KERNEL_TIME("ns per row"),
  KERNEL_ALLOCATION("heap bytes per row");

  private final String unit;

  Measure(String unit) {
    this.unit = unit;
  }

  String unit() {
    return unit;
  }
}
