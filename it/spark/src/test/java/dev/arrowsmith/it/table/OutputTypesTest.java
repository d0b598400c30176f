package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Output has the types that its input or {@code analyze} gave it, and is held to them. */
class OutputTypesTest {
  private final SparkSession spark = TestSpark.session();

  @ParameterizedTest
  @ValueSource(strings = {"same_batches", "renames_first"})
  void inputComesBackWithItsTypes(String function) {
    Dataset<Row> input =
        spark
            .sql(
                "SELECT 'x' COLLATE UTF8_LCASE first, INTERVAL '3' DAY span, array(named_struct('s', 'y' COLLATE UNICODE)) nested, map(1, 2) m, nullif(id, 0) absent, parse_json('[1]') v, CAST(1 AS DECIMAL(21, 3)) d, NULL nothing FROM range(1)")
            .withMetadata(
                "span", org.apache.spark.sql.types.Metadata.fromJson("{\"unit\": \"days\"}"));
    input.createOrReplaceTempView("t");
    Dataset<Row> output = spark.sql("SELECT * FROM " + function + "(TABLE(t))");
    assertThat(output.schema()).isEqualTo(input.schema());
    assertThat(rows(output.where("first = 'X'"))).hasSize(1).isEqualTo(rows(input));
  }

  @Test
  void vectorArgumentComesBackWithItsType() {
    Dataset<Row> input =
        spark
            .sql(
                "SELECT array(struct('y' COLLATE UNICODE, parse_json('1'), INTERVAL '3' DAY)) values")
            .withMetadata("values", org.apache.spark.sql.types.Metadata.fromJson("{\"a\": 1}"));
    input.createOrReplaceTempView("t");
    Dataset<Row> output = spark.sql("SELECT f.* FROM t, LATERAL vector_as_rows(t.values) f");
    StructField given = input.schema().apply(0);

    assertThat(output.schema().fields())
        .containsExactly(new StructField("values", given.dataType(), true, given.metadata()));
    assertThat(rows(output)).isEqualTo(rows(input));
  }

  @Test
  void userDefinedTypeComesBack() {
    StructType schema =
        new StructType().add("first", new org.apache.spark.sql.test.ExamplePointUDT());
    spark
        .createDataFrame(
            List.of(
                org.apache.spark.sql.RowFactory.create(
                    new org.apache.spark.sql.test.ExamplePoint(1, 2))),
            schema)
        .createOrReplaceTempView("t");
    Dataset<Row> output = spark.sql("SELECT * FROM renames_first(TABLE(t))");
    assertThat(output.schema()).isEqualTo(schema);
    assertThat(output.collectAsList()).isEqualTo(spark.table("t").collectAsList());
  }

  @Test
  void watermarkClosesWindowsBehindTheFunction() throws TimeoutException {
    spark.conf().set("spark.sql.shuffle.partitions", "1");
    String folder =
        TestSpark.write(spark.sql("SELECT timestamp_seconds(id * 4) ts FROM range(4)"), "parquet");
    spark
        .readStream()
        .schema("ts timestamp")
        .parquet(folder)
        .withWatermark("ts", "1 second")
        .createOrReplaceTempView("s");
    StreamingQuery query =
        spark
            .sql(
                "SELECT count(*) FROM renames_first(TABLE(SELECT * FROM same_batches(TABLE(s)))) GROUP BY window(first, '10 seconds')")
            .writeStream()
            .outputMode("append")
            .format("memory")
            .queryName("closed")
            .start();
    try {
      query.processAllAvailable();
    } finally {
      query.stop();
    }
    assertThat(rows(spark.table("closed"))).containsExactly("3");
  }

  @ParameterizedTest
  @CsvSource({"0, top", "1, s.f", "2, a.element"})
  void forbiddenNullNamesItsColumn(long place, String path) {
    String message = "emitted NULL in the column " + path + ",";
    assertThat(Queries.failure(spark, "SELECT * FROM null_at(" + place + ")"))
        .hasMessageContaining(message);
    try (BufferAllocator allocator = new RootAllocator();
        BigIntVector places = new BigIntVector("place", allocator)) {
      places.setSafe(0, place);
      places.setValueCount(1);
      assertThatThrownBy(() -> Shapes_NullAtArrow.nullAt(places, allocator))
          .hasMessageContaining(message);
    }
  }

  @Test
  void unmatchedRowHasNullsInEveryColumn() {
    assertThat(
            rows(
                spark,
                "SELECT id, top, s.f FROM range(0, 2, 1, 1) LEFT JOIN LATERAL null_at(3) ON id = 1"))
        .containsExactly("0:null:null", "1:1:2", "1:4:null");
  }

  @Test
  void partitioningNeedsATable() {
    assertThatThrownBy(() -> spark.sql("SELECT * FROM partitions_nothing(1)"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("takes no table");
  }

  @Test
  void nullAmongVarargsSkipsAStandaloneCall() {
    try (BufferAllocator allocator = new RootAllocator();
        ListVector lists = ListVector.empty("words", allocator)) {
      VarCharVector words =
          lists
              .<VarCharVector>addOrGetVector(FieldType.nullable(ArrowType.Utf8.INSTANCE))
              .getVector();
      words.setSafe(0, new byte[] {'a'});
      words.setSafe(2, new byte[] {'b'});
      lists.startNewValue(0);
      lists.endValue(0, 2);
      lists.startNewValue(1);
      lists.endValue(1, 1);
      lists.setValueCount(2);
      try (VectorSchemaRoot result = ShapesArrow.joinedWords(lists, allocator)) {
        assertThat(result.contentToTSVString().lines()).containsExactly("text", "b");
      }
    }
  }
}
