package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pure function runs once per distinct value; any other runs for every row. */
class ReuseTest {
  private static final int ROWS = 20_000;
  private static final String VALUES =
      "SELECT id, CASE id % 50 WHEN 0 THEN NULL WHEN 1 THEN 'none' ELSE concat('v', id % 50) END AS s FROM range(0, "
          + ROWS
          + ", 1, 1)";

  private SparkSession spark;

  @BeforeEach
  void createTable() {
    spark = TestSpark.session();
    TestSpark.parquetView(spark, "t", VALUES);
  }

  /** Runs the query, checks it against the same query without reuse, and returns its calls. */
  private long callsOf(String query) {
    spark.conf().set(TestSpark.MODE, "fused");
    List<Object> expected = Results.rows(spark.sql(query));
    spark.conf().unset(TestSpark.MODE);
    Samples.CALLS.set(0);
    assertThat(Results.rows(spark.sql(query))).isEqualTo(expected);
    return Samples.CALLS.get();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "SELECT padded(s) FROM t | 49",
        "SELECT padded(upper(s), 3 + 4) FROM t | 49",
        "SELECT padded(s), s, length(s) FROM t | 49",
        "SELECT max(padded(s, 5)) FROM t WHERE id % 2 = 1 | 25",
        "SELECT id FROM t WHERE id % 2 = 0 AND padded(s) <=> '      v2' | 24"
      })
  void aDictionaryEntryIsComputedOnce(String query, long calls) {
    assertThat(callsOf(query)).isEqualTo(calls);
    assertThat(TestSpark.plan(spark.sql(query))).contains("DictionaryCodes", "per_entry(padded(");
  }

  @Test
  void eachRowGroupHasADictionaryOfItsOwn() {
    String folder = TestSpark.newFolder();
    spark
        .sql(
            "SELECT IF(id < 60000, concat(int(id / 7000), '-', id % 9), string(id)) AS s FROM range(0, 70000, 1, 1)")
        .write()
        .option("parquet.block.size", 4096)
        .option("parquet.page.size", 512)
        .option("parquet.dictionary.page.size", 512)
        .parquet(folder);
    spark.read().parquet(folder).createOrReplaceTempView("groups");
    spark.conf().set("spark.sql.parquet.columnarReaderBatchSize", "1000");
    assertThat(callsOf("SELECT padded(s), s FROM groups")).isBetween(10_000L, 11_000L);
  }

  @Test
  void anArgumentThatIsNotPureIsStillEvaluatedPerRow() {
    assertThat(callsOf("SELECT strict_text(string(inc(length(s)))) FROM t"))
        .isEqualTo(ROWS - ROWS / 50);
  }

  @Test
  void rowInputAndSeveralArgumentsUseTheMemo() {
    spark
        .read()
        .schema("id long, s string")
        .csv(TestSpark.write(spark.table("t"), "csv"))
        .createOrReplaceTempView("csv");
    assertThat(callsOf("SELECT padded(s) FROM csv")).isEqualTo(49);
    assertThat(callsOf("SELECT padded(s, int(id % 3) + 1) FROM t")).isEqualTo(49 * 3);
    assertThat(
            callsOf(
                "SELECT count(*) FROM csv a JOIN (SELECT '      v2' AS p FROM range(0, 1, 1, 1)) b ON concat(padded(a.s), id) > b.p || a.id"))
        .isLessThan(200);
  }

  @Test
  void aPlainUdfCannotChangeKeptText() {
    UDF1<byte[], Integer> bump = bytes -> (int) bytes[0]++;
    spark.udf().register("bump", bump, DataTypes.IntegerType);
    for (String input :
        List.of("t WHERE s = 'v2'", "(SELECT concat('v', id DIV 99) s FROM range(99))")) {
      assertThat(
              Results.rows(
                  spark.sql(
                      "SELECT DISTINCT bump(binary(padded(s, 2))), bump(binary(fields(s)[0])) FROM "
                          + input)))
          .containsExactly(Results.row((int) 'v', (int) 'v'));
    }
  }

  /** A user-defined type that is stored as text. */
  @org.apache.spark.sql.types.SQLUserDefinedType(udt = LabelType.class)
  public record Label(String text) {}

  public static final class LabelType extends org.apache.spark.sql.types.UserDefinedType<Label> {
    @Override
    public DataType sqlType() {
      return DataTypes.StringType;
    }

    @Override
    public Object serialize(Label label) {
      return UTF8String.fromString(label.text());
    }

    @Override
    public Label deserialize(Object stored) {
      return new Label(stored.toString());
    }

    @Override
    public Class<Label> userClass() {
      return Label.class;
    }
  }

  @Test
  void aUserDefinedTypeMayBeStoredAsText() {
    String folder = TestSpark.write(spark.sql("SELECT s FROM t WHERE s = 'v2'"), "parquet");
    Dataset<Row> labels =
        spark.read().schema(new StructType().add("s", new LabelType())).parquet(folder);
    assertThat(column(labels.selectExpr("padded(CAST(s AS STRING), 1)").distinct()))
        .containsExactly("Label[text=v2]");
  }

  @Test
  void theUiShowsTheCallsSaved() {
    spark.conf().set(TestSpark.ADAPTIVE, "false");
    Dataset<Row> byEntry = spark.sql("SELECT padded(s) FROM t");
    byEntry.collect();
    SparkPlan codes =
        byEntry
            .queryExecution()
            .executedPlan()
            .find(node -> node.nodeName().equals("DictionaryCodes"))
            .get();
    assertThat(codes.metrics().apply("callsSaved").value()).isEqualTo(ROWS - ROWS / 50 - 49);

    Map<String, Object> accumulators = new ConcurrentHashMap<>();
    org.apache.spark.scheduler.SparkListener listener =
        new org.apache.spark.scheduler.SparkListener() {
          @Override
          public void onStageCompleted(
              org.apache.spark.scheduler.SparkListenerStageCompleted stage) {
            stage
                .stageInfo()
                .accumulables()
                .values()
                .foreach(a -> accumulators.put(a.name().getOrElse(() -> ""), a.value().get()));
          }
        };
    spark.sparkContext().addSparkListener(listener);
    spark.sql("SELECT padded(string(id % 10)) FROM range(0, 100, 1, 1)").collect();
    TestSpark.await(() -> Long.valueOf(90).equals(accumulators.get("calls of padded saved")));
    spark.sparkContext().removeSparkListener(listener);
  }

  @Test
  void aConstantCallIsFoldedIntoThePushedFilter() {
    assertThat(
            TestSpark.plan(
                spark.sql("SELECT id FROM t WHERE s = title_case('v2') AND id < multiply(6, 7)")))
        .contains("EqualTo(s,V2)", "LessThan(id,42)");
    assertThat(TestSpark.plan(spark.sql("SELECT id FROM t WHERE id < inc(41)")))
        .contains("inc(41)");
    assertThat(column(spark.sql("SELECT id FROM t WHERE id < 0 AND strict(-1) > 0"))).isEmpty();
  }

  @EveryMode
  void eachRowGetsItsOwnValueFromAnImpureFunction(String mode) {
    spark.conf().set(TestSpark.MODE, mode);
    spark.udf().registerJava("adapted_token", SamplesSpark.Token.class.getName(), null);
    for (Column call :
        List.of(
            functions.expr("token()"),
            functions.expr("adapted_token()"),
            SamplesSpark.token(),
            SamplesSpark.nextNumber(),
            functions.expr("ticket(1)"))) {
      assertThat(column(spark.range(50).select(call))).doesNotHaveDuplicates().hasSize(50);
    }
  }

  @EveryMode
  void aRandomRecordIsDrawnOncePerRow(String mode) {
    spark.conf().set(TestSpark.MODE, mode);
    List<Row> rows =
        spark
            .range(200)
            .selectExpr("twins(id) AS t")
            .select("t.a", "t.b")
            .where("a < 0.5")
            .collectAsList();
    assertThat(rows)
        .isNotEmpty()
        .allSatisfy(
            row -> assertThat(row.getDouble(0)).isLessThan(0.5).isEqualTo(row.getDouble(1)));
  }
}
