package dev.arrowsmith.it.aggregate;

import dev.arrowsmith.it.support.PySpark;
import org.junit.jupiter.api.Test;

/** Runs the aggregates' Python tests on real PySpark. */
class RegisterJavaUdafTest {
  @Test
  void withTheJarsOnTheClassPath() {
    PySpark.test("test_register_java_udaf.py");
  }

  @Test
  void withTheJarsAddedToARunningSession() {
    PySpark.test("test_register_java_udaf.py", "--add-jar");
  }
}
