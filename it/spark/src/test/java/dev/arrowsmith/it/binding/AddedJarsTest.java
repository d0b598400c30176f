package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;

/**
 * {@code ADD JAR} puts two sessions' builds of a class in one loader, where the first hides the
 * second.
 */
class AddedJarsTest {
  private static Path build(int version) {
    String source =
        "package com.acme.twice; public class Edition { @dev.arrowsmith.ArrowUdf public static long edition(long x) { return x + %s; } }";
    // The jars stay in Spark's class loader until the JVM ends, so they outlive this test.
    return UserCode.jar(
        Path.of("target").toAbsolutePath(), Map.of("Edition", source.formatted(version)));
  }

  @Test
  void aSessionNeverFoldsWithAnothersBuild() throws ReflectiveOperationException {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try {
      Path first = build(1);
      Path second = build(2);
      SparkSession early = TestSpark.session();
      early.sql("ADD JAR '" + first.toUri() + "'");
      SparkSession late = TestSpark.session();
      late.sql("ADD JAR '" + second.toUri() + "'");
      Class<?> glue = early.sharedState().jarClassLoader().loadClass("com.acme.twice.EditionSpark");
      Column folded =
          (Column) glue.getMethod("edition", Column.class).invoke(null, functions.lit(0L));
      assertThat(Results.rows(early.range(1).select(folded))).containsExactly(row(1L));
      assertRefused(() -> late.range(1).select(folded), first, second);

      glue.getMethod("register", SparkSession.class).invoke(null, late);
      assertRefused(() -> late.sql("SELECT edition(0L)"), first, second);
      late.udf().registerJava("renamed", glue.getName() + "$Edition", null);
      assertRefused(() -> late.sql("SELECT renamed(0L)"), first, second);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static void assertRefused(Runnable query, Path first, Path second) {
    assertThatThrownBy(query::run)
        .isInstanceOf(AnalysisException.class)
        .hasMessageContainingAll(first.getFileName().toString(), second.getFileName().toString());
  }
}
