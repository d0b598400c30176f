package dev.arrowsmith.it.bench;

import dev.arrowsmith.it.bench.model.Checkout;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Engine;
import dev.arrowsmith.it.bench.model.Table;
import dev.arrowsmith.it.bench.model.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
@Command(
    name = "./benchmark",
    description = "Times Arrowsmith's functions beside their peers.",
    sortOptions = false,
    showDefaultValues = true,
    usageHelpWidth = 100)
final class BenchmarkOptions {
  @Parameters(paramLabel = "WORKLOAD", description = "Workloads to run; * is a wildcard.")
  List<String> workloads = new ArrayList<>();

  @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Contenders to run.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--skip",
      split = ",",
      paramLabel = "NAME",
      description = "Contenders or workloads to leave out.")
  List<String> skip = new ArrayList<>();

  @Option(
      names = "--all",
      description = "Also run the contenders that a default run has no time for.")
  boolean all;

  @Option(names = "--no-python", description = "Leave out the PySpark peers.")
  boolean noPython;

  @Option(names = "--rows", description = "Rows of input.")
  long rows = Table.FULL_ROWS;

  @Option(names = "--rounds", description = "The most timed runs of a contender.")
  int rounds = 11;

  @Option(
      names = "--seconds",
      description = "Time after which a slow contender gets no more rounds.")
  double seconds = 2;

  @Option(names = "--plans", description = "Print each contender's plan.")
  boolean plans;

  @Option(
      names = "--profile",
      description = "Run each JVM contender under async-profiler afterwards.")
  boolean profile;

  @Option(names = "--event", description = "What --profile samples: cpu, alloc, wall...")
  String event = "cpu";

  @Option(
      names = "--jvm",
      paramLabel = "FLAG",
      description = "A flag for Spark's JVM, such as --jvm=-Dspark.x=y.")
  List<String> jvmFlags = new ArrayList<>();

  @Option(names = "--data", description = "Where generated input is kept.")
  Path data = output().resolve("data");

  @Option(names = "--publish", description = "Merge the figures into docs/performance.md.")
  boolean publish;

  @Option(names = "--list", description = "List workloads and contenders, and run none.")
  boolean list;

  @Option(names = "--no-build", description = "Use the last build.")
  boolean noBuild;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  Path output() {
    return Checkout.ROOT.resolve("it/benchmark/target");
  }

  boolean selects(String workload) {
    return (workloads.isEmpty() || matches(workloads, workload)) && !matches(skip, workload);
  }

  List<Contender> contenders(Workload workload) {
    return workload.contenders().stream()
        .filter(
            each -> only.isEmpty() ? all || list || !each.isExtra() : matches(only, each.name()))
        .filter(each -> !matches(skip, each.name()))
        .filter(each -> !noPython || each.engine() != Engine.PYSPARK)
        .toList();
  }

  private static boolean matches(List<String> patterns, String name) {
    return patterns.stream()
        .anyMatch(pattern -> name.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")));
  }
}
