package dev.arrowsmith.it.bench;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * What was measured for one contender.
 *
 * @param samples one for each round, in the workload's unit
 * @param run when the run started, which tells whether two figures were interleaved
 * @param setting the rows, software and hardware
 */
record Figure(String workload, String contender, List<Double> samples, String run, String setting) {
  double median() {
    List<Double> sorted = samples.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  String range() {
    return text(Collections.min(samples)) + " to " + text(Collections.max(samples));
  }

  static String text(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
  }
}
