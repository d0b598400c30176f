package dev.arrowsmith.it.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.EveryKind;
import dev.arrowsmith.it.support.EveryKind.Pair;
import dev.arrowsmith.it.support.Jvm;
import dev.arrowsmith.it.support.UserCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  private static final Pair INSTANCE_METHOD =
      new Pair("SELECT hashed(s) FROM t", "SELECT sha2(s, 256) FROM t");

  /** Has a call of each kind in the stage whose task fails and whose executor is lost. */
  private static final Pair TROUBLED =
      new Pair(
          "SELECT l.*, r.* FROM (SELECT sum(n), weighted_mean(n, 1), mean_of(n), count(DISTINCT word) FROM (SELECT multiply_batches(troubled(id), 2) n, word FROM range(0, 300, 1, 4), LATERAL tokenize(hashed(string(id))))) l, side_counts(TABLE(SELECT least(1L, troubled(id) + 1) id, 1D v1 FROM range(0, 300, 1, 4) WHERE id < 299) PARTITION BY id, TABLE(SELECT 1L id, '' v2) PARTITION BY id) r",
          "SELECT sum(id * 2), avg(id * 2), avg(id * 2), count(*), 299L, 1L FROM range(300)");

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
      spark.sql(EveryKind.ROWS).write().parquet(folder);
      spark.read().parquet(folder).createOrReplaceTempView("t");
      TROUBLED.check(spark);
      INSTANCE_METHOD.check(spark);
      EveryKind.check(spark);
      System.out.println("All answers agree");
    }
  }
}
