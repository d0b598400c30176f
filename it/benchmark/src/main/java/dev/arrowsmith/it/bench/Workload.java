package dev.arrowsmith.it.bench;

import java.util.ArrayList;
import java.util.List;

/** A piece of work, the contenders that do it, and the targets among them. */
final class Workload {
  private final String name;
  private final String title;
  private final List<Table> tables;
  private final List<Contender> contenders = new ArrayList<>();
  private final List<Target> targets = new ArrayList<>();
  private Measure measure = Measure.QUERY_TIME;
  private boolean charted;

  /** The name is for the command line, and the title, in Markdown, for the report. */
  Workload(String name, String title, Table... tables) {
    this.name = name;
    this.title = title;
    this.tables = List.of(tables);
  }

  Workload with(Contender... more) {
    contenders.addAll(List.of(more));
    return this;
  }

  Workload target(Target... more) {
    targets.addAll(List.of(more));
    return this;
  }

  /** Measures peak memory in place of time, with new processes for each contender. */
  Workload measuringMemory() {
    return measuring(Measure.PEAK_MEMORY);
  }

  Workload measuring(Measure what) {
    measure = what;
    return this;
  }

  /** Shows this workload in the chart as well as in the tables. */
  Workload charted() {
    charted = true;
    return this;
  }

  String name() {
    return name;
  }

  String title() {
    return title;
  }

  List<Table> tables() {
    return tables;
  }

  List<Contender> contenders() {
    return contenders;
  }

  List<Target> targets() {
    return targets;
  }

  Measure measure() {
    return measure;
  }

  boolean isCharted() {
    return charted;
  }

  String unit() {
    return measure.unit();
  }

  Contender contender(String wanted) {
    return contenders.stream()
        .filter(contender -> contender.name().equals(wanted))
        .findFirst()
        .orElseThrow(() -> new BenchmarkFailure(name + " has no contender " + wanted));
  }
}
