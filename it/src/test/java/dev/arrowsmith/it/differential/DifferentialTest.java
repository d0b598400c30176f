package dev.arrowsmith.it.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random signatures and queries, under random settings, against plain UDFs and built-ins. Run more
 * with {@code -Dfuzz.queries} and {@code -Dfuzz.seed}.
 */
class DifferentialTest {
  private static final int QUERIES = Integer.getInteger("fuzz.queries", 120);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final int QUERIES_PER_TABLE = Math.min(QUERIES, 2000);

  /** Each setting and its values. One that stands twice is drawn twice as often. */
  private static final List<String> SETTINGS =
      List.of(
          TestSpark.MODE + " auto auto kernel kernel fused",
          TestSpark.BATCH_ROWS + " 1 7 7 10000",
          TestSpark.BATCH_BYTES + " 100 1000 64m",
          TestSpark.ANSI + " true false",
          TestSpark.ADAPTIVE + " true false",
          "spark.sql.shuffle.partitions 1 1 2",
          "spark.sql.execution.usePartitionEvaluator true true true false",
          "spark.sql.parquet.columnarReaderBatchSize 13 4096",
          "spark.sql.columnVector.offheap.enabled true false",
          "spark.sql.objectHashAggregate.sortBased.fallbackThreshold 1 128",
          "spark.sql.codegen.wholeStage true true false",
          "spark.sql.codegen.factoryMode CODEGEN_ONLY CODEGEN_ONLY CODEGEN_ONLY NO_CODEGEN");

  /** Kept across tables, since one table's queries may by chance never reach a dictionary. */
  private static final StringBuilder PLANS = new StringBuilder();

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Math.max(1, QUERIES / QUERIES_PER_TABLE))
        .map(round -> SEED * 1_000_000 + round);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersAndErrorsAreThoseOfAPlainUdf(long seed) {
    Random random = new Random(seed);
    SparkSession spark = TestSpark.session("spark.sql.ui.explainMode", "simple");
    RandomFunctions functions = new RandomFunctions(random);
    functions.register(spark, folder);
    Dataset<Row> rows = functions.table(spark);
    String parquet = TestSpark.write(rows, "parquet");
    Dataset<Row> cached = spark.read().parquet(parquet).where("id >= 0").cache();
    Dataset<Row> plainRows =
        spark.createDataFrame(
            spark.read().parquet(parquet).javaRDD().cache(), rows.schema().asNullable());
    List<Dataset<Row>> inputs =
        List.of(
            spark.read().parquet(parquet),
            spark.read().parquet(parquet),
            spark.read().orc(TestSpark.write(rows, "orc")),
            cached,
            plainRows);
    RandomQueries queries = new RandomQueries(random, functions);
    for (int left = QUERIES_PER_TABLE; left > 0; ) {
      String query = queries.next();
      plainRows.createOrReplaceTempView("t");
      spark.conf().set(TestSpark.ADAPTIVE, "false");
      Dataset<Row> oracle = TestSpark.interpreted(spark).sql(Spelling.LENIENT.of(query));
      List<Object> expected = Results.rows(oracle);
      for (int runs = runsOf(oracle); runs > 0 && left > 0; runs--, left--) {
        Map<String, String> settings = settings(random);
        settings.forEach(spark.conf()::set);
        int input = random.nextInt(inputs.size());
        inputs.get(input).createOrReplaceTempView("t");
        boolean caches = random.nextInt(20) == 0;
        compare(
            spelling -> rows(spark.sql(spelling.of(query)), caches),
            expected,
            "seed %s, input %s, cached %s, %s: %s"
                .formatted(seed, input, caches, settings, Spelling.OURS.of(query)));
      }
    }
    cached.unpersist();
    TestSpark.await(() -> TestSpark.arrowBytes() == 0);
    assertThat(PLANS).contains("ArrowKernel", "per_entry(");
  }

  /**
   * How often a text is run, each time on another input and with other settings. A long run favours
   * texts of one stage, which cost least and are where settings move the batches' boundaries.
   */
  private static int runsOf(Dataset<Row> oracle) {
    if (QUERIES == QUERIES_PER_TABLE) {
      return 2;
    }
    return TestSpark.plan(oracle).matches("(?s).*(Exchange|Subquery).*") ? 6 : 64;
  }

  private static Map<String, String> settings(Random random) {
    Map<String, String> settings = new TreeMap<>();
    for (String setting : SETTINGS) {
      String[] words = setting.split(" ");
      settings.put(words[0], words[1 + random.nextInt(words.length - 1)]);
    }
    return settings;
  }

  private List<Object> rows(Dataset<Row> query, boolean caches) {
    Dataset<Row> result = caches ? query.cache().select("*") : query;
    try {
      List<Object> rows = Results.rows(result);
      if (PLANS.indexOf("ArrowKernel") < 0 || PLANS.indexOf("per_entry(") < 0) {
        PLANS.append(TestSpark.plan(result));
      }
      return rows;
    } finally {
      if (caches) {
        query.unpersist();
      }
    }
  }

  /**
   * Where we succeed, the rows must be those of functions that never throw; a thrown call has no
   * value to give, so this also shows that no error was swallowed. Where we fail, a plain UDF must
   * too.
   */
  private static void compare(
      Function<Spelling, List<Object>> run, List<Object> expected, String description) {
    List<Object> ours = new ArrayList<>();
    Throwable failure = catchThrowable(() -> ours.addAll(run.apply(Spelling.OURS)));
    if (failure == null) {
      assertThat(counts(ours)).as(description).isEqualTo(counts(expected));
    } else {
      assertThat(failure).as(description).hasRootCauseMessage("refused");
      assertThat(TestSpark.causeOf(failure, FunctionException.class).functionName())
          .startsWith(Spelling.OURS.prefix);
      assertThat(catchThrowable(() -> run.apply(Spelling.PLAIN)))
          .as(description)
          .isNotNull()
          .hasRootCauseMessage("refused");
    }
  }

  private static Map<Object, Long> counts(List<Object> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }
}
