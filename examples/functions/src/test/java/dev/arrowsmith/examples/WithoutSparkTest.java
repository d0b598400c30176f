package dev.arrowsmith.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

/** Kernels in a JVM that has neither Spark nor Scala. */
class WithoutSparkTest {
  public static void main(String[] arguments) {
    try (BufferAllocator allocator = new RootAllocator();
        VarCharVector tokens = RowSamplesArrow.token(2, allocator);
        VarCharVector text = new VarCharVector("text", allocator)) {
      System.out.println("tokens: " + tokens.getValueCount());
      text.setSafe(0, "a,b".getBytes(UTF_8));
      text.setValueCount(1);
      try (VectorSchemaRoot result = SplitColumnsArrow.splitColumns(text, 1, allocator)) {
        System.out.println(result.contentToTSVString());
      }
    }
  }

  @Test
  void kernelsRun() throws IOException {
    assertThat(
            outputWith(
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dio.netty.tryReflectionSetAccessible=true"))
        .contains("tokens: 2", "part_0\tremainder", "a\tb");
  }

  @Test
  void aMissingFlagIsNamed() throws IOException {
    assertThat(outputWith()).contains("--add-opens=java.base/java.nio");
  }

  private static String outputWith(String... flags) throws IOException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !new File(entry).getName().matches("(spark|scala)-.*"))
            .collect(joining(File.pathSeparator));
    List<String> command = new ArrayList<>(List.of(flags));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", classPath, WithoutSparkTest.class.getName()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
