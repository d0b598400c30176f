package dev.arrowsmith.it.bench;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.it.bench.model.BenchmarkFailure;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs a method of {@link KernelBenchmark} in a JVM of its own. */
final class Jmh {
  private static final TimeValue ITERATION = TimeValue.milliseconds(300);

  private Jmh() {}

  /** A figure for each iteration. */
  static List<Double> samples(Contender contender, Measure measure, BenchmarkOptions options) {
    List<String> flags = new ArrayList<>(options.jvmFlags);
    flags.addAll(
        List.of(
            "-Xms512m",
            "-Xmx512m",
            "-XX:+AlwaysPreTouch",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "-Dio.netty.tryReflectionSetAccessible=true",
            Launcher.LOGGING));
    ChainedOptionsBuilder run =
        new OptionsBuilder()
            .include(KernelBenchmark.class.getName() + "." + contender.peer() + "$")
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .jvmArgs(flags.toArray(String[]::new))
            .warmupIterations(Math.min(options.rounds, 5))
            .warmupTime(ITERATION)
            .measurementIterations(Math.min(options.rounds, 5))
            .measurementTime(ITERATION)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    contender.settings().forEach(run::param);
    try {
      return new Runner(run.build())
          .runSingle().getAggregatedResult().getIterationResults().stream()
              .map(iteration -> Math.rint(1000 * score(iteration, measure).getScore()) / 1000)
              .toList();
    } catch (RunnerException failure) {
      throw new BenchmarkFailure(
          "JMH failed on %s: %s"
              .formatted(contender.name(), ExceptionUtils.getStackTrace(failure)));
    }
  }

  private static Result<?> score(IterationResult iteration, Measure measure) {
    return measure == Measure.KERNEL_TIME
        ? iteration.getPrimaryResult()
        : requireNonNull(iteration.getSecondaryResults().get("gc.alloc.rate.norm"));
  }
}
