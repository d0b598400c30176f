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
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random signatures and queries, under random settings, against plain UDFs. Run more with {@code
 * -Dfuzz.queries} and {@code -Dfuzz.seed}.
 */
class DifferentialTest {
  private static final int QUERIES = Integer.getInteger("fuzz.queries", 120);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final int QUERIES_PER_TABLE = 60;

  private static final Map<String, List<String>> SETTINGS =
      new TreeMap<>(
          Map.of(
              TestSpark.MODE,
              List.of("auto", "kernel", "kernel", "fused"),
              TestSpark.BATCH_ROWS,
              List.of("1", "7", "10000"),
              TestSpark.BATCH_BYTES,
              List.of("100", "1000", "64m"),
              TestSpark.ANSI,
              List.of("true", "false"),
              TestSpark.ADAPTIVE,
              List.of("true", "false"),
              "spark.sql.parquet.columnarReaderBatchSize",
              List.of("13", "4096"),
              "spark.sql.columnVector.offheap.enabled",
              List.of("true", "false"),
              "spark.sql.codegen.wholeStage",
              List.of("true", "true", "false"),
              "spark.sql.codegen.factoryMode",
              List.of("CODEGEN_ONLY", "CODEGEN_ONLY", "CODEGEN_ONLY", "NO_CODEGEN")));

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Math.max(1, QUERIES / QUERIES_PER_TABLE))
        .map(round -> SEED * 1_000_000 + round);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersAndErrorsAreThoseOfAPlainUdf(long seed) {
    Random random = new Random(seed);
    SparkSession spark = TestSpark.session();
    RandomFunctions functions = new RandomFunctions(random);
    functions.register(spark, folder);
    Dataset<Row> rows = functions.table(spark);
    String parquet = TestSpark.write(rows, "parquet");
    Dataset<Row> cached = spark.read().parquet(parquet).where("id >= 0").cache();
    List<Dataset<Row>> inputs =
        List.of(
            spark.read().parquet(parquet),
            spark.read().parquet(parquet),
            spark.read().orc(TestSpark.write(rows, "orc")),
            cached,
            spark.createDataFrame(rows.javaRDD().coalesce(1), rows.schema()));
    RandomQueries queries = new RandomQueries(random, functions);
    for (int i = 0; i < QUERIES_PER_TABLE; i++) {
      Map<String, String> settings = new TreeMap<>();
      SETTINGS.forEach((key, values) -> settings.put(key, RandomType.pick(random, values)));
      settings.forEach(spark.conf()::set);
      int input = random.nextInt(inputs.size());
      inputs.get(input).createOrReplaceTempView("t");
      String query = queries.next();
      compare(spark, query, "seed %s, input %s, %s: %s".formatted(seed, input, settings, query));
    }
    cached.unpersist();
    TestSpark.await(() -> TestSpark.arrowBytes() == 0);
  }

  /**
   * Where we succeed, the rows must be those of functions that never throw; a thrown call has no
   * value to give, so this also shows that no error was swallowed. Where we fail, a plain UDF must
   * too.
   */
  private static void compare(SparkSession spark, String query, String description) {
    Function<String, List<Object>> run =
        prefix -> Results.rows(spark.sql(RandomFunctions.spell(query, prefix)));
    List<Object> ours = new ArrayList<>();
    Throwable failure = catchThrowable(() -> ours.addAll(run.apply(RandomFunctions.OURS)));
    if (failure == null) {
      assertThat(ours)
          .as(description)
          .containsExactlyInAnyOrderElementsOf(run.apply(RandomFunctions.LENIENT));
    } else {
      assertThat(failure).as(description).hasRootCauseMessage("refused");
      assertThat(TestSpark.causeOf(failure, FunctionException.class).functionName())
          .startsWith(RandomFunctions.OURS);
      assertThat(catchThrowable(() -> run.apply(RandomFunctions.PLAIN)))
          .as(description)
          .isNotNull()
          .hasRootCauseMessage("refused");
    }
  }
}
