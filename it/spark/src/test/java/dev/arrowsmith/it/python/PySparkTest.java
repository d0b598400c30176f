package dev.arrowsmith.it.python;

import dev.arrowsmith.it.support.PySpark;
import org.junit.jupiter.api.Test;

/** Scalar and batch functions, as PySpark's users reach them. */
class PySparkTest {
  @Test
  void withTheJarsOnTheClassPath() {
    PySpark.test("test_spark_jars.py", "test_register_java_function.py");
  }

  @Test
  void withTheJarsAddedToARunningSession() {
    PySpark.test("test_register_java_function.py", "--add-jar");
  }
}
