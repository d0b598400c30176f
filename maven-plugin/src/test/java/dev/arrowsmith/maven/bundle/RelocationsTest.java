package dev.arrowsmith.maven.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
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
