package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.TestSpark;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch lives as long as it is promised to, and no longer. */
class BatchesTest {
  private final SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "3");

  @BeforeEach
  void defineView() {
    spark.sql("SELECT id FROM range(0, 4, 1, 1)").createOrReplaceTempView("t");
  }

  @AfterEach
  void arrowMemoryIsFree() {
    TestSpark.await(() -> TestSpark.arrowBytes() == 0);
  }

  @Test
  void askingForAnotherBatchLeavesTheLastOneValid() {
    assertThat(rows(spark, "SELECT * FROM looks_ahead(TABLE(t) WITH SINGLE PARTITION)"))
        .containsExactly("more [0, 1, 2]", "last [3]");
  }

  @Test
  void inputStaysValidAfterItHasBeenReturned() {
    assertThat(rows(spark, "SELECT * FROM whole_then_slices(TABLE(t))"))
        .containsExactly("0", "1", "2", "0", "1", "2", "3", "3");
  }

  @Test
  void returnedBatchesMayShareVectors() {
    assertThat(rows(spark, "SELECT * FROM rewrapped(3)")).containsExactly("0", "1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "stream", "iterator"})
  void limitFreesBatchesThatWereMadeAhead(String form) {
    assertThat(rows(spark, "SELECT * FROM slices_in_" + form + "(TABLE(t)) LIMIT 1"))
        .containsExactly("0");
  }

  @Test
  void rowsBesideAVectorCallKeepTheirFileAndPartitionColumn() {
    String folder = TestSpark.newFolder();
    spark
        .sql("SELECT int(id) v, IF(id < 5, 'low', 'high') part FROM range(0, 10, 1, 1)")
        .write()
        .partitionBy("part")
        .parquet(folder);
    spark.conf().set("spark.sql.files.minPartitionNum", "1");
    spark.read().parquet(folder).createOrReplaceTempView("files");
    String query = "SELECT v, part, input_file_name(), input_file_block_length() FROM files";
    assertThat(rows(spark, query + ", LATERAL repeated(1)"))
        .containsExactlyInAnyOrderElementsOf(rows(spark, query));
  }
}
