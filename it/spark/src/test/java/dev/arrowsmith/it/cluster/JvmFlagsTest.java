package dev.arrowsmith.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The one list of flags under which the demo, the plugin and these tests run Spark. */
class JvmFlagsTest {
  @SuppressWarnings("serial") // That is its purpose.
  private static final class Unserializable extends RuntimeException {
    final Object held = new Object();

    Unserializable() {
      super("holds an Object");
    }
  }

  @Test
  void hasEveryFlagOfSparksLauncher() throws IOException {
    assertThat(Files.readAllLines(Path.of("../../.mvn/spark-jvm.args")))
        .contains(JavaModuleOptions.defaultModuleOptions().split(" ", -1));
  }

  @Test
  @Timeout(120)
  void anExceptionThatCannotBeSerializedFailsItsQuery() {
    ForeachFunction<Long> throwing =
        id -> {
          throw new Unserializable();
        };
    assertThatThrownBy(() -> TestSpark.session().range(0, 1, 1, 1).foreach(throwing))
        .hasMessageContaining("holds an Object");
  }
}
