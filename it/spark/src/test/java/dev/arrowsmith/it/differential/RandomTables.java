package dev.arrowsmith.it.differential;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.types.StructType;

/**
 * Views of random rows, stored in several ways. Each has a unique {@code id}, a key {@code k} of
 * three values, and the random columns.
 */
final class RandomTables {
  /** One that stands twice is drawn twice as often. */
  static final List<String> LARGE =
      List.of(
          "t_parquet", "t_parquet", "t_parquet", "t_orc", "t_cached", "t_rdd", "t_rdd", "t_two");

  /** For queries that pair rows. */
  static final List<String> SMALL = List.of("s_parquet", "s_rdd", "s_rdd", "s_rdd");

  /** Partitioned by {@code k}. */
  static final String PARTITIONED = "s_parts";

  /** The table that queries write. It is in the catalog, which all sessions share. */
  static final String WRITTEN = "fuzz_written";

  private static final int LARGE_ROWS = 70;
  private static final int SMALL_ROWS = 14;

  private RandomTables() {}

  static void create(SparkSession spark, List<RandomType> columns, Random random) {
    String ddl =
        IntStream.range(0, columns.size())
            .mapToObj(i -> ", c" + i + " " + columns.get(i).sql())
            .collect(joining());
    StructType schema = StructType.fromDDL("id long, k long" + ddl);
    List<Row> rows =
        LongStream.range(0, LARGE_ROWS).mapToObj(id -> row(id, columns, random)).toList();
    Dataset<Row> large = spark.createDataFrame(rows, schema);
    Dataset<Row> small = spark.createDataFrame(rows.subList(0, SMALL_ROWS), schema);
    Dataset<Row> parquet = stored(large, "parquet");
    parquet.createOrReplaceTempView("t_parquet");
    stored(large, new OrcFileFormat().supportDataType(schema) ? "orc" : "parquet")
        .createOrReplaceTempView("t_orc");
    parquet.where("id >= 0").cache().createOrReplaceTempView("t_cached");
    large.coalesce(1).localCheckpoint().createOrReplaceTempView("t_rdd");
    large.coalesce(2).localCheckpoint().createOrReplaceTempView("t_two");
    Dataset<Row> smallParquet = stored(small, "parquet");
    smallParquet.createOrReplaceTempView("s_parquet");
    // A copy of a scan, unlike one of coalesce(1), is not known to need no shuffle.
    smallParquet.localCheckpoint().createOrReplaceTempView("s_rdd");
    String folder = TestSpark.newFolder();
    small.coalesce(1).write().partitionBy("k").parquet(folder);
    spark.read().schema(schema).parquet(folder).createOrReplaceTempView(PARTITIONED);
  }

  static void drop(SparkSession spark) {
    spark.catalog().dropTempView("t_cached");
    spark.sql("DROP TABLE IF EXISTS " + WRITTEN);
  }

  private static Row row(long id, List<RandomType> columns, Random random) {
    Stream<Object> values = columns.stream().map(column -> column.boxed().value(random));
    return RowFactory.create(Stream.concat(Stream.of(id, id % 3), values).toArray());
  }

  private static Dataset<Row> stored(Dataset<Row> rows, String format) {
    String folder = TestSpark.write(rows, format);
    return rows.sparkSession().read().schema(rows.schema()).format(format).load(folder);
  }
}
