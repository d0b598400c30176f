package dev.arrowsmith.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.EveryKind;
import dev.arrowsmith.it.support.EveryKind.Pair;
import dev.arrowsmith.it.support.Jvm;
import dev.arrowsmith.it.support.TestSpark;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** 2,000 queries in one session leave heap, direct memory and the class count where they were. */
@EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "takes minutes")
class SoakTest {
  private static final int QUERIES = 2000;
  private static final int QUERIES_PER_READING = 500;
  private static final long MEBIBYTE = 1 << 20;

  private static final List<String> MIX =
      Stream.concat(
              Stream.of(
                      EveryKind.SCALARS,
                      EveryKind.BATCHES,
                      EveryKind.AGGREGATES,
                      EveryKind.LATERAL,
                      EveryKind.COGROUPED)
                  .map(Pair::ours),
              Stream.of(
                  "SELECT same_string(s), strict_batch(id) FROM t LIMIT 1",
                  "SELECT same_string(s), strict_batch(100 - id) FROM t"))
          .toList();

  private record Usage(long heap, long direct, long arrow, long classes) {
    static Usage now() throws InterruptedException {
      // Spark's cleaner frees broadcasts and shuffles only after a collection.
      for (int i = 0; i < 4; i++) {
        System.gc();
        Thread.sleep(1000);
      }
      long buffers =
          ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
              .mapToLong(BufferPoolMXBean::getMemoryUsed)
              .sum();
      return new Usage(
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
          buffers + Math.max(0, io.netty.util.internal.PlatformDependent.usedDirectMemory()),
          org.apache.spark.sql.util.ArrowUtils.rootAllocator().getAllocatedMemory(),
          ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
    }
  }

  @TempDir Path folder;

  @Test
  void nothingGrows() {
    List<String> options = new ArrayList<>(Jvm.sparkOptions());
    // Soft references and the history that Spark keeps for its UI would look like growth.
    options.addAll(List.of("-Xmx1g", "-XX:SoftRefLRUPolicyMSPerMB=0"));
    for (String kept :
        List.of("sql.ui.retainedExecutions", "ui.retainedJobs", "ui.retainedStages")) {
      options.add("-Dspark." + kept + "=10");
    }
    String output = Jvm.run(Jvm.classPath(), options, Map.of(), SoakTest.class, folder + "/t");
    System.out.println(output);
    assertThat(output).contains("Nothing grew");
  }

  public static void main(String[] arguments) throws InterruptedException, IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "1")
            .getOrCreate()) {
      spark.sql(EveryKind.ROWS).coalesce(1).write().parquet(arguments[0]);
      Dataset<Row> table = spark.read().parquet(arguments[0]);
      List<Usage> readings = new ArrayList<>();
      for (int i = 1; i <= QUERIES; i++) {
        // A constant of its own gives each query new generated classes.
        table.where("id < " + (1000 + i)).createOrReplaceTempView("t");
        spark.conf().set(TestSpark.MODE, i % 2 == 0 ? "auto" : "kernel");
        String query = MIX.get(i % MIX.size());
        Throwable failure = catchThrowable(() -> spark.sql(query).collect());
        if (query.contains("100 - id")) {
          assertThat(failure).hasStackTraceContaining("negative");
        } else {
          assertThat(failure).isNull();
        }
        if (i % QUERIES_PER_READING == 0) {
          readings.add(Usage.now());
          System.out.println("After " + i + " queries: " + readings.get(readings.size() - 1));
        }
      }
      Usage first = readings.get(0);
      Usage last = readings.get(readings.size() - 1);
      assertThat(readings).extracting(Usage::arrow).containsOnly(0L);
      assertThat(last.heap()).isLessThan(first.heap() + 8 * MEBIBYTE);
      assertThat(last.direct()).isLessThan(first.direct() + MEBIBYTE);
      assertThat(last.classes()).isLessThan(first.classes() + 300);
      System.out.println("Nothing grew");
    }
  }
}
