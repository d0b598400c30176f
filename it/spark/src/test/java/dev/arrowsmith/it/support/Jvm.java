package dev.arrowsmith.it.support;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Runs a main class in a JVM of its own. */
public final class Jvm {
  /** An option that puts warnings in the output that {@link #run} returns. */
  public static final String LOG_TO_OUTPUT = "-Dlog4j2.configurationFile=log4j2-output.properties";

  private Jvm() {}

  /** The entries of the tests' class path. */
  public static List<String> classPath() {
    return List.of(System.getProperty("java.class.path").split(File.pathSeparator));
  }

  /** This JVM's options that open the JDK to Spark, and those that make a JVM start quickly. */
  public static List<String> sparkOptions() {
    return java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.matches("--.*|-XX:.*|-Dio\\.netty.*"))
        .toList();
  }

  /**
   * Runs {@code main} with those entries of the class path that are {@code kept}; returns all
   * output.
   */
  public static String run(
      Predicate<String> kept, List<String> options, Class<?> main, String... arguments) {
    return run(classPath().stream().filter(kept).toList(), options, Map.of(), main, arguments);
  }

  /** Runs {@code main} with more environment variables, and returns all its output. */
  public static String run(
      List<String> classPath,
      List<String> options,
      Map<String, String> variables,
      Class<?> main,
      String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(options);
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), main.getName()));
    command.addAll(List.of(arguments));
    try {
      Path log = Files.createTempFile(Path.of("target"), main.getSimpleName(), ".log");
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
      builder.environment().putAll(variables);
      Process process = builder.start();
      if (!process.waitFor(15, java.util.concurrent.TimeUnit.MINUTES)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      return Files.readString(log);
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
