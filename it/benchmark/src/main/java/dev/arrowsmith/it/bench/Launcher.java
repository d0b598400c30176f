package dev.arrowsmith.it.bench;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.it.bench.model.Checkout;
import dev.arrowsmith.it.bench.model.Engine;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.launcher.JavaModuleOptions;

/** Starts the processes of each engine, with the same heap and Spark's default settings. */
record Launcher(BenchmarkOptions options, List<String> heapFlags, String master) {
  static final String SPARK_VERSION = SparkBuildInfo.spark_version();

  static final String LOGGING = "-Dlog4j2.configurationFile=benchmark-log4j2.properties";

  private static final List<String> COMET_FLAGS =
      List.of(
          "-Dspark.plugins=org.apache.spark.CometPlugin",
          "-Dspark.shuffle.manager=org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager",
          "-Dspark.memory.offHeap.enabled=true",
          "-Dspark.memory.offHeap.size=2g");

  static Launcher forTime(BenchmarkOptions options) {
    return new Launcher(options, List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"), "local[1]");
  }

  /** The whole heap is resident from the start, so that the collector's sizing adds no noise. */
  static Launcher forMemory(BenchmarkOptions options) {
    return new Launcher(options, List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"), "local[1]");
  }

  static Launcher forData(BenchmarkOptions options) {
    return new Launcher(options, List.of("-Xmx3g"), "local[*]");
  }

  WorkerProcess start(Engine engine) {
    ProcessBuilder process = engine == Engine.PYSPARK ? pySpark() : java(engine);
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Path log = options.output().resolve(engine.name().toLowerCase(Locale.ROOT) + ".log");
    return new WorkerProcess(process.directory(options.output().toFile()), log);
  }

  private ProcessBuilder java(Engine engine) {
    List<String> command = new ArrayList<>(javaCommand());
    command.addAll(heapFlags);
    command.addAll(
        List.of(
            "-Dspark.master=" + master,
            "-Darrowsmith.root=" + Checkout.ROOT,
            "-Dspark.ui.enabled=false",
            "-Dfile.encoding=UTF-8",
            LOGGING));
    String classPath = System.getProperty("java.class.path");
    if (engine == Engine.COMET) {
      command.addAll(COMET_FLAGS);
      classPath +=
          File.pathSeparator + Checkout.ROOT.resolve("it/benchmark/target/neighbours/comet.jar");
    }
    if (options.profile) {
      command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
    }
    command.addAll(options.jvmFlags);
    command.addAll(List.of("-cp", classPath, SparkWorker.class.getName(), options.event));
    return new ProcessBuilder(command);
  }

  /** This JVM's executable, with the flags that Spark's own launcher gives it. */
  static List<String> javaCommand() {
    return Stream.concat(
            Stream.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            Stream.of(JavaModuleOptions.defaultModuleOptions().split(" ", -1)))
        .toList();
  }

  private ProcessBuilder pySpark() {
    String python =
        Checkout.ROOT.resolve("target/venv-" + SPARK_VERSION + "/bin/python").toString();
    Path sources = Checkout.ROOT.resolve("it/benchmark/src/main/python");
    // spark-submit takes the greatest heap size only as an option of its own.
    String submit =
        "--master %s --conf spark.ui.enabled=false --conf spark.ui.showConsoleProgress=false --driver-memory %s --driver-java-options '%s' pyspark-shell"
            .formatted(
                master,
                heapFlags.stream()
                    .filter(flag -> flag.startsWith("-Xmx"))
                    .findFirst()
                    .orElseThrow()
                    .substring(4),
                heapFlags.stream().filter(flag -> !flag.startsWith("-Xmx")).collect(joining(" ")));
    ProcessBuilder process =
        new ProcessBuilder(python, sources.resolve("bench_worker.py").toString());
    process.environment().remove("SPARK_HOME");
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process.environment().put("PYSPARK_PYTHON", python);
    process.environment().put("PYTHONPATH", sources.toString());
    process.environment().put("PYSPARK_SUBMIT_ARGS", submit);
    return process;
  }
}
