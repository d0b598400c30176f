package dev.arrowsmith.it.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.examples.Health;
import dev.arrowsmith.spark.Arrowsmith;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Runs Python tests on real PySpark, in the build's virtual environment. {@code conftest.py} gives
 * them a {@code spark} that has the jars of the runtime, the examples and the tests' functions.
 */
public final class PySpark {
  private static final Path TESTS = Path.of("src/test/python").toAbsolutePath();
  private static final Path WORK = Path.of("target/pyspark").toAbsolutePath();
  private static final int TIMEOUT_MINUTES = 10;
  private static final String JARS =
      Stream.of(ArrowUdf.class, Arrowsmith.class, Health.class, PySpark.class)
          .map(PySpark::jarOf)
          .collect(joining(","));

  private PySpark() {}

  /** The virtual environment's interpreter. */
  public static Path python() {
    String venv = System.getProperty("python.venv");
    assertThat(venv).as("python.venv, which Maven sets").isNotNull();
    return Path.of(venv, "bin", "python");
  }

  /** Runs pytest in a new process, on files of {@code src/test/python} and with any options. */
  public static void test(String... filesAndOptions) {
    List<String> command =
        new ArrayList<>(
            List.of(python().toString(), "-m", "pytest", "-q", "--tb=short", "--show-capture=no"));
    for (String argument : filesAndOptions) {
      command.add(argument.endsWith(".py") ? TESTS.resolve(argument).toString() : argument);
    }
    ProcessBuilder pytest = new ProcessBuilder(command).directory(WORK.toFile());
    Map<String, String> variables = pytest.environment();
    variables.remove("SPARK_HOME");
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("PYSPARK_PYTHON", python().toString());
    variables.put("ARROWSMITH_JARS", JARS);
    try {
      Path log = Files.createTempFile(WORK, "pytest", ".log");
      Process process = pytest.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      assertThat(process.waitFor()).as("pytest's exit code:%n%s", Files.readString(log)).isZero();
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** The packaged jar of a class, or a new one where it comes from a folder. */
  private static String jarOf(Class<?> member) {
    try {
      Files.createDirectories(WORK);
      Path source = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isRegularFile(source)) {
        return source.toString();
      }
      String jar = WORK.resolve(member.getSimpleName() + ".jar").toString();
      String folder = source.toString();
      int status =
          ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(
                  System.out, System.err, "cf", jar, "-C", folder, "dev", "-C", folder, "META-INF");
      assertThat(status).isZero();
      return jar;
    } catch (IOException | URISyntaxException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
