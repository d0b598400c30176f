package dev.arrowsmith.it.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Jvm;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every kind of function on two executors of their own, through a failed task and a lost executor.
 */
class ClusterTest {
  private static final String INSTANCE =
      """
      package com.acme;
      public class Hasher {
        final java.security.MessageDigest digest = java.security.MessageDigest.getInstance("SHA-256");
        Hasher() throws Exception {}
        @dev.arrowsmith.ArrowUdf String hashed(String text) {
          return java.util.HexFormat.of().formatHex(digest.digest(text.getBytes(java.nio.charset.StandardCharsets.UTF_8)));
        }
        /** Fails one task's first attempt, and ends the executor that runs another's. */
        @dev.arrowsmith.ArrowUdf static long troubled(long id) {
          org.apache.spark.TaskContext task = org.apache.spark.TaskContext.get();
          if (task.attemptNumber() == 0 && id == 1) { throw new IllegalStateException(); }
          if (task.attemptNumber() == 0 && task.stageAttemptNumber() == 0 && id == 299) { Runtime.getRuntime().halt(1); }
          return id;
        }
      }
      """;

  /** Each query of ours, and one of built-ins with the same rows. */
  private static final Map<String, String> QUERIES =
      new TreeMap<>(
          Map.of(
              "SELECT hashed(s), multiply_batches(id, k), title_case(s), matches_pattern(s, 'w1.*') FROM t",
              "SELECT sha2(s, 256), id * k, initcap(s), s LIKE 'w1%' FROM t",
              "SELECT k, weighted_mean(id, 1), mean_of(id), min_max(id).hi FROM t GROUP BY k",
              "SELECT k, avg(id), avg(id), double(max(id)) FROM t GROUP BY k",
              "SELECT id, word FROM t, LATERAL tokenize(s)",
              "SELECT id, explode(split(s, ' ')) FROM t",
              "SELECT * FROM side_counts(TABLE(SELECT k id, 1D v1 FROM t) PARTITION BY id, TABLE(SELECT 0L id, s v2 FROM t) PARTITION BY id)",
              "SELECT count(*), IF(k = 0, 300L, 0L) FROM t GROUP BY k",
              "SELECT sum(n), weighted_mean(n, 1) FROM (SELECT multiply_batches(troubled(id), 2) n FROM range(0, 300, 1, 4))",
              "SELECT sum(id * 2), avg(id * 2) FROM range(300)"));

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void answersSurvive(String serializer) throws IOException {
    Path jars = Files.createDirectory(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    List<String> ours = new ArrayList<>();
    for (String entry : Jvm.classPath()) {
      Path path = Path.of(entry);
      if (path.getFileName().toString().startsWith("arrowsmith-")) {
        ours.add(entry);
      } else if (entry.endsWith(".jar")) {
        Files.createSymbolicLink(jars.resolve(entry.hashCode() + "-" + path.getFileName()), path);
      }
    }
    // Executors have the runtime on their class path, and get the functions as job jars.
    String runtime =
        ours.stream()
            .filter(jar -> jar.matches(".*arrowsmith-(runtime|annotations)-.*"))
            .collect(joining(File.pathSeparator));
    String examples =
        ours.stream()
            .filter(jar -> jar.matches(".*arrowsmith-examples-\\d.*"))
            .findFirst()
            .orElseThrow();
    String user = UserCode.jar(home, Map.of("Hasher", INSTANCE)).toString();
    List<String> options = new ArrayList<>(Jvm.sparkOptions());
    options.addAll(
        List.of(
            Jvm.LOG_TO_OUTPUT,
            "-Dspark.serializer=org.apache.spark.serializer." + serializer,
            "-Dspark.executor.extraClassPath=" + runtime,
            "-Dspark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "-Dspark.jars=" + examples + "," + user));
    List<String> classPath = Stream.concat(Jvm.classPath().stream(), Stream.of(user)).toList();
    String output =
        Jvm.run(
            classPath,
            options,
            Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13"),
            ClusterTest.class,
            home.toString());
    assertThat(output)
        .contains(
            "All answers agree", "FunctionException: Function troubled", "ExecutorLostFailure");
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local-cluster[2,1,1024]")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "2")
            .getOrCreate()) {
      String folder = arguments[0] + "/table";
      spark
          .sql("SELECT id, id % 3 k, concat('w', id % 20, ' x') s FROM range(0, 300, 1, 2)")
          .write()
          .parquet(folder);
      spark.read().parquet(folder).createOrReplaceTempView("t");
      QUERIES.forEach(
          (query, builtIn) -> {
            for (String mode :
                query.contains("hashed") ? List.of("auto", "kernel") : List.of("auto")) {
              spark.conf().set(TestSpark.MODE, mode);
              assertThat(Results.rows(spark.sql(query)))
                  .as(query)
                  .containsExactlyInAnyOrderElementsOf(Results.rows(spark.sql(builtIn)));
            }
          });
      System.out.println("All answers agree");
    }
  }
}
