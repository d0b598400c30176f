package dev.arrowsmith.maven.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessingTest {
  @Test
  void anotherJvmReportsWhatThisOneDoes(@TempDir Path temporary) throws IOException {
    Path folder = Files.createDirectory(temporary.resolve("with space"));
    Path source = Files.writeString(folder.resolve("A.java"), "class A {\r\n  int größe = ;\r\n}");
    Processing processing =
        new Processing(List.of(source.toFile()), "UTF-8", Map.of(), List.of("-proc:none"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Processing.Outcome outcome = processing.runWith(java, folder.resolve("exchange"));
    assertThat(outcome).isEqualTo(processing.run());
    assertThat(outcome.errors()).containsExactly(source + ":[2,15] illegal start of expression");
  }
}
