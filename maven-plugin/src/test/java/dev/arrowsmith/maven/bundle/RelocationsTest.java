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
        "scala=my.scala",
        "dev.arrowsmith=my"
      })
  void refusesToMoveWhatIsSharedWithSpark(String setting) {
    assertThatThrownBy(() -> Relocations.parse(List.of(setting)))
        .hasMessageContainingAll(setting, "share with Spark");
  }

  @Test
  void movesOtherPackages() {
    assertThat(
            Relocations.parse(List.of("org.apache.commons = my.commons"))
                .get(0)
                .relocatePath("org/apache/commons/A"))
        .isEqualTo("my/commons/A");
    assertThatThrownBy(() -> Relocations.parse(List.of("com.google")))
        .hasMessageContaining("two packages");
  }
}
