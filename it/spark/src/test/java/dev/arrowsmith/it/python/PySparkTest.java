package dev.arrowsmith.it.python;

import dev.arrowsmith.it.support.PySpark;
import org.junit.jupiter.api.Test;

/** Scalar, batch and aggregate functions, as PySpark's users reach them. */
class PySparkTest {
  @Test
  void withTheJarsOnTheClassPath() {
    PySpark.test(
        "test_spark_jars.py", "test_register_java_function.py", "test_register_java_udaf.py");
  }

  @Test
  void withTheJarsAddedToARunningSession() {
    PySpark.test("test_register_java_function.py", "test_register_java_udaf.py", "--add-jar");
  }
}
