package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind and form of function gives the files that were reviewed, and they compile cleanly. */
class GoldenFilesTest {
  private static final Path REVIEWED = Path.of("src/test/resources/golden/generated");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Health",
        "Labels",
        "Mean",
        "Best",
        "Matches",
        "Bitmap",
        "Groups",
        "Tables",
        "RowCount",
        "Forms"
      })
  void generatesTheReviewedFiles(String sample) throws IOException {
    Compilation compilation =
        Compilations.compiler().compile(JavaFileObjects.forResource("golden/" + sample + ".java"));
    Compilations.assertCompiles(compilation);

    for (String name :
        List.of(
            sample + "Arrow.java", sample + "Spark.java", "com.acme." + sample + ".properties")) {
      String generated = Compilations.generated(compilation, name);
      if (Boolean.getBoolean("golden.update")) {
        Files.writeString(REVIEWED.resolve(name), generated);
      }
      assertThat(generated)
          .as("Review the change to %s, with -Dgolden.update", name)
          .isEqualTo(Files.readString(REVIEWED.resolve(name)));
    }
  }
}
