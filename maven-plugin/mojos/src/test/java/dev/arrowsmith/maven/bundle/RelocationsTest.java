package dev.arrowsmith.maven.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.shade.relocation.Relocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelocationsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.apache.arrow=my.arrow",
        "org.apache=my",
        "org.apache.arrow.vector.types=my",
        "org.apache.spark.unsafe=my",
        "dev.arrowsmith.spark.internal=my",
        "scala=my.scala",
        "dev.arrowsmith=my"
      })
  void refusesToMoveWhatIsSharedWithSpark(String setting) {
    assertThatThrownBy(() -> Relocations.parse(List.of(setting), List.of()))
        .hasMessageContainingAll(setting, "share with Spark");
  }

  @Test
  void refusesToMoveAFunctionsClass() {
    assertThatThrownBy(() -> Relocations.parse(List.of("com.acme=my"), List.of("com.acme.Health")))
        .hasMessageContaining("com.acme=my moves com.acme.Health");
  }

  @Test
  void refusesToMoveAClassThatTheBundleLacks(@TempDir Path folder) throws Exception {
    Path own = jarOf(RelocationsTest.class, folder.resolve("own.jar"));
    Path library = jarOf(ValueSource.class, folder.resolve("library.jar"));
    Path bundle = folder.resolve("bundle.jar");
    List<Relocator> moves =
        Relocations.parse(List.of("org.junit.jupiter.params.provider=my"), List.of());
    Shading.merge(List.of(own), moves, bundle);
    assertThatThrownBy(() -> Relocations.requireMovedClasses(moves, own, bundle))
        .hasMessageContainingAll(ValueSource.class.getName(), "scope compile");
    Shading.merge(List.of(own, library), moves, bundle);
    Relocations.requireMovedClasses(moves, own, bundle);
  }

  private static Path jarOf(Class<?> type, Path jar) throws IOException {
    String name = type.getName().replace('.', '/') + ".class";
    try (ReproducibleZip zip = new ReproducibleZip(jar);
        InputStream bytes = type.getResourceAsStream("/" + name)) {
      zip.add(name, bytes);
    }
    return jar;
  }

  @Test
  void movesOtherPackages() {
    assertThat(
            Relocations.parse(
                    List.of("org.apache.commons = my.commons", "scalaz=my.z"),
                    List.of("com.acme.A"))
                .get(0)
                .relocatePath("org/apache/commons/A"))
        .isEqualTo("my/commons/A");
    assertThatThrownBy(() -> Relocations.parse(List.of("com.google"), List.of()))
        .hasMessageContaining("two packages");
  }
}
