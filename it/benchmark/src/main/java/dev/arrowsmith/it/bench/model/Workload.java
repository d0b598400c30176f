package dev.arrowsmith.it.bench.model;

import java.util.ArrayList;
import java.util.List;

/** A piece of work, the contenders that do it, and the targets among them. */
public final class Workload {
  private final String name;
  private final String title;
  private final List<Table> tables;
  private final List<Contender> contenders = new ArrayList<>();
  private final List<Target> targets = new ArrayList<>();
  private Measure measure = Measure.QUERY_TIME;
  private boolean charted;

  /** The name is for the command line, and the title, in Markdown, for the report. */
  public Workload(String name, String title, Table... tables) {
    this.name = name;
    this.title = title;
    this.tables = List.of(tables);
  }

  public Workload with(Contender... more) {
    contenders.addAll(List.of(more));
    return this;
  }

  public Workload target(Target... more) {
    targets.addAll(List.of(more));
    return this;
  }

  /** Measures peak memory in place of time, with new processes for each contender. */
  public Workload measuringMemory() {
    return measuring(Measure.PEAK_MEMORY);
  }

  public Workload measuring(Measure what) {
    measure = what;
    return this;
  }

  /** Shows this workload in the chart as well as in the tables. */
  public Workload charted() {
    charted = true;
    return this;
  }

  public String name() {
    return name;
  }

  public String title() {
    return title;
  }

  public List<Table> tables() {
    return tables;
  }

  public List<Contender> contenders() {
    return contenders;
  }

  public List<Target> targets() {
    return targets;
  }

  public Measure measure() {
    return measure;
  }

  public boolean isCharted() {
    return charted;
  }

  public String unit() {
    return measure.unit();
  }

  public Contender contender(String wanted) {
    return contenders.stream()
        .filter(contender -> contender.name().equals(wanted))
        .findFirst()
        .orElseThrow(() -> new BenchmarkFailure(name + " has no contender " + wanted));
  }
}
