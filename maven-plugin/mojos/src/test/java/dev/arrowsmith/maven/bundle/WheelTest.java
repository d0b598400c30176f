package dev.arrowsmith.maven.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WheelTest {
  @ParameterizedTest
  @CsvSource({
    "1.2.3,1.2.3",
    "0.1.0-SNAPSHOT,0.1.0.dev0",
    "2.0-RC1,2.0rc1",
    "2.0-beta-2-SNAPSHOT,2.0b2.dev0",
    "1.0-M3,1.0a3",
    "1.0-beta,1.0b0",
    "1.0-RC,1.0rc0",
    "2.0-preview1,2.0rc1",
    "1.0.0.Alpha,1.0.0a0",
    "1.0_rc_02,1.0rc2",
    "1.0-beta-SNAPSHOT,1.0b0.dev0",
    "1.0-spark4-beta1,1.0b1+spark4",
    "1.0-dev3,1.0.dev3",
    "1.0.SNAPSHOT,1.0.dev0",
    "1.0-SP1,1.0.post1",
    "1.0.Final,1.0",
    "1.0-prebuilt,1.0+prebuilt",
    "1.0-12-b345678,1.0+12.b345678",
    "2026.01.05,2026.1.5",
    "1.0-spark4_x,1.0+spark4.x",
    "1.0-a1b2c3,1.0+a1b2c3",
    "main-SNAPSHOT,0.dev0+main"
  })
  void givesPipAVersionThatItAccepts(String maven, String python) {
    assertThat(Wheel.pythonVersion(maven)).isEqualTo(python);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3d-functions", "lambda"})
  void refusesAPackageThatPythonCannotImport(String artifactId) {
    assertThatThrownBy(() -> new Wheel(artifactId, "1", null))
        .hasMessageContaining("<pythonPackage>");
  }
}
