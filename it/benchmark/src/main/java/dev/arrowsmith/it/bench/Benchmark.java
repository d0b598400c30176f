package dev.arrowsmith.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.it.bench.model.BenchmarkFailure;
import dev.arrowsmith.it.bench.model.Checkout;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Engine;
import dev.arrowsmith.it.bench.model.Measure;
import dev.arrowsmith.it.bench.model.Table;
import dev.arrowsmith.it.bench.model.Workload;
import dev.arrowsmith.it.bench.workloads.Workloads;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Runs the selected workloads, and prints or publishes their figures. */
public final class Benchmark {
  private final BenchmarkOptions options;
  private final List<Workload> selected;
  private final String started = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  private final Figures figures = new Figures();
  private final List<String> failed = new ArrayList<>();

  private Benchmark(BenchmarkOptions options) {
    this.options = options;
    this.selected =
        Workloads.all().stream()
            .filter(each -> options.selects(each.name()) && !options.contenders(each).isEmpty())
            .toList();
  }

  /** Exits with 1 if a query failed or results differed. A missed target is only reported. */
  public static void main(String[] args) throws IOException {
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    try {
      BenchmarkOptions options = CommandLine.populateCommand(new BenchmarkOptions(), args);
      if (options.help) {
        CommandLine.usage(new BenchmarkOptions(), System.out);
      } else {
        new Benchmark(options).run();
      }
    } catch (CommandLine.ParameterException | BenchmarkFailure failure) {
      System.err.println(failure.getMessage());
      System.exit(1);
    }
  }

  private void run() throws IOException {
    checkOptions();
    if (options.list) {
      selected.forEach(
          each ->
              System.out.printf(
                  "%-24s %s%n",
                  each.name(),
                  each.contenders().stream().map(Contender::name).collect(joining(", "))));
    } else {
      generateInput();
      runWorkloads();
    }
    if (options.publish) {
      Page.publish(Checkout.ROOT, List.of());
    }
    if (!failed.isEmpty()) {
      throw new BenchmarkFailure("Failed: " + String.join(", ", failed));
    }
  }

  private void checkOptions() {
    if (selected.isEmpty()) {
      throw new BenchmarkFailure("Nothing matches. --list shows the workloads and contenders.");
    }
    if (options.rows < 1 || options.rounds < 1) {
      throw new BenchmarkFailure("--rows and --rounds must be positive.");
    }
    if (options.publish
        && (options.rows != Table.FULL_ROWS || options.profile || !options.jvmFlags.isEmpty())) {
      throw new BenchmarkFailure(
          "--publish takes only figures measured without --rows, --profile and --jvm.");
    }
  }

  /** Generates in a JVM of its own, so that writing leaves no mark on the compiled code. */
  private void generateInput() {
    try (Workers writers = new Workers(Launcher.forData(options))) {
      for (Workload workload : selected) {
        for (Contender contender : options.contenders(workload)) {
          WorkerRequest request =
              WorkerRequest.of(WorkerRequest.Action.GENERATE, workload, contender, options);
          if (!request.views().stream().allMatch(WorkerRequest.View::isWritten)) {
            System.out.printf("Generating %,d rows for %s%n", request.rows(), workload.name());
            writers.of(Engine.SPARK).ask(request);
          }
        }
      }
    }
  }

  private void runWorkloads() throws IOException {
    long start = System.nanoTime();
    try (Workers workers = new Workers(Launcher.forTime(options))) {
      for (Workload workload : selected) {
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        System.out.printf(
            "%n[%d/%d, %d:%02d] %s, in %s%n",
            selected.indexOf(workload) + 1,
            selected.size(),
            seconds / 60,
            seconds % 60,
            workload.name(),
            workload.unit());
        try {
          runWorkload(workload, workers);
        } catch (BenchmarkFailure failure) {
          System.out.printf("%n  FAILED: %s%n", failure.getMessage());
          failed.add(workload.name());
        }
      }
    }
    List<Figures.Verdict> verdicts =
        selected.stream().flatMap(each -> figures.verdicts(each).stream()).toList();
    System.out.printf(
        "%n%d of %d targets met%n",
        verdicts.stream().filter(Figures.Verdict::isMet).count(), verdicts.size());
  }

  private void runWorkload(Workload workload, Workers workers) throws IOException {
    Race race = new Race(workload, options);
    Map<Contender, List<Double>> measured =
        switch (workload.measure()) {
          case QUERY_TIME, TASK_CPU_TIME -> race.time(workers::of);
          case PEAK_MEMORY -> race.memory();
          case KERNEL_TIME, KERNEL_ALLOCATION -> race.kernels();
        };
    measured.forEach(
        (contender, samples) ->
            figures.add(
                new Figure(
                    workload.name(), contender.name(), samples, started, Machine.describe())));
    for (Figure figure : figures.of(workload)) {
      System.out.printf(
          "  %-28s %9s   (%s, %d runs)%n",
          figure.contender(),
          Figure.text(figure.median()),
          figure.range(),
          figure.samples().size());
    }
    for (Figures.Verdict verdict : figures.verdicts(workload)) {
      System.out.printf(
          "  %-6s %s: %s%n",
          verdict.isMet() ? "met" : "MISSED", verdict.target(), verdict.measured());
    }
    if (options.profile
        && (workload.measure() == Measure.QUERY_TIME
            || workload.measure() == Measure.TASK_CPU_TIME)) {
      race.profile(workers::of);
    }
    if (options.publish) {
      Page.publish(Checkout.ROOT, figures.of(workload));
    }
  }
}
