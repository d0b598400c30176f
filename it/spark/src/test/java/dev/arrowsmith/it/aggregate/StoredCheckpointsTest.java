package dev.arrowsmith.it.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import dev.arrowsmith.spark.Arrowsmith;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A checkpoint that the first release wrote, one for each form of state, is resumed. Each has seen
 * the rows 0 to 2, and gets 3 to 5 here. Never rewrite one to pass a test.
 */
class StoredCheckpointsTest {
  private static final Path STORED = Path.of("src/test/resources/stored").toAbsolutePath();

  @TempDir private Path scratch;
  private SparkSession spark;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyFormOfStateResumes(boolean recompiled) throws Exception {
    spark = TestSpark.session();
    spark.addArtifact((recompiled ? recompile() : STORED.resolve("every-form.jar")).toString());
    Arrowsmith.register(spark);
    unpackCheckpoints();

    assertThat(resume("primitive", "old_primitive(value, 1)"))
        .isEqualTo("[6, true, 15, 150, 1500, 7.5, 3.75]");
    assertThat(resume("object", "old_object(value)"))
        .isEqualTo(
            "[true, -2, -3, -4, -5, 6.5, 7.5, Singles[z=true, b=1, s=2, i=3, l=4, f=5.0, d=6.0,"
                + " latin=é, wide=€, parity=ODD, price=-1.230, day=2020-01-02,"
                + " instant=1970-01-01T00:00:01.000000002Z, local=2020-01-02T03:04:05.000000006,"
                + " duration=PT7.000000008S, period=P1Y2M3D], null, [3, 3], [[a, null], null],"
                + " [1, -1], [0p0, 1p1, 2p2, 3p3, 4p4, 5p5], [5, 4, 3, 2, 1, 0],"
                + " {EVEN=[0, 2, 4], ODD=[1, 3, 5]}, {5=25, 4=16, 3=9, 2=4, 1=1, 0=0},"
                + " {0=[0], 1=[-1], 2=[-2], 3=[-3], 4=[-4], 5=[-5]}]");
    assertThat(resume("bytes", "old_bytes(value)")).isEqualTo("012345");
    assertThat(resume("batches", "old_batches(value)")).isEqualTo(15L);
    assertThat(
            resume(
                "whole-group",
                "old_group(value, nullif(string(value), '1'), named_struct('x', value, 'label', 'p' || value))"))
        .isEqualTo("[0 0 p0, 1 null p1, 2 2 p2, 3 3 p3, 4 4 p4, 5 5 p5]");
  }

  /** In another package, so that the stored jar's classes cannot stand in for it. */
  private Path recompile() throws IOException {
    String source = Files.readString(STORED.resolve("every-form/Aggregates.java"));
    return UserCode.jar(
        scratch, Map.of("Aggregates", source.replace("com.acme.released", "com.acme.rebuilt")));
  }

  private void unpackCheckpoints() throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(STORED.resolve("checkpoints.zip"));
        Stream<Path> files = Files.walk(zip.getPath(""))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = scratch.resolve(file.toString());
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private Object resume(String form, String call) throws Exception {
    spark
        .readStream()
        .format("rate-micro-batch")
        .option("rowsPerBatch", 3)
        .option("numPartitions", 1)
        .load()
        .createOrReplaceTempView("stream");
    spark
        .sql("SELECT " + call + " FROM stream GROUP BY value >= 0")
        .writeStream()
        .format("memory")
        .queryName("resumed")
        .outputMode("complete")
        .option("checkpointLocation", scratch.resolve(form).toString())
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();
    return spark.table("resumed").head().get(0);
  }
}
