package dev.arrowsmith.it.table;

import static dev.arrowsmith.it.table.Queries.failure;
import static dev.arrowsmith.it.table.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.TestSpark;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wrong calls fail at analysis, and wrong output when it is emitted. Both say why. */
class BadInputTest {
  private final SparkSession spark = TestSpark.session();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          hot_readings(TABLE(t), 1)                                  | the table readings has no column sensor_id among [k, n, d, m]
          count_rows(TABLE(SELECT n, n FROM t) PARTITION BY 1)       | more than one column n
          count_rows(TABLE(SELECT d n FROM t) PARTITION BY 1)        | the column n is DOUBLE, and BIGINT would cut it
          count_rows(TABLE(SELECT m n FROM t) PARTITION BY 1)        | the column n is MAP<INT, INT>, not BIGINT
          count_rows(TABLE(t))                                       | Add PARTITION BY or WITH SINGLE PARTITION
          count_rows(TABLE(t) PARTITION BY absent)                   | PARTITION BY names absent
          count_rows(TABLE(t) PARTITION BY k ORDER BY absent)        | ORDER BY names absent
          count_rows(TABLE(t) PARTITION BY m)                        | cannot be compared
          count_rows(1)                                              | rows must be a table
          tokenize(TABLE(t))                                         | text must be a value, not a table
          stops_at(TABLE(SELECT n, k s FROM t), bigint(rand()), true)  | at must be a constant
          strict_key(TABLE(t) WITH SINGLE PARTITION)                 | takes 1 key(s), but PARTITION BY has 0
          strict_key(TABLE(t) PARTITION BY d)                        | the key key is DOUBLE
          key_counts_double(TABLE(t) PARTITION BY n, TABLE(t) PARTITION BY d)      | no type holds both without loss
          key_counts_string(TABLE(t) PARTITION BY k, TABLE(t) PARTITION BY n)      | no type holds both without loss
          key_counts_string(TABLE(t) PARTITION BY k, TABLE(t) PARTITION BY (k, n)) | have 1 and 2 keys
          same_batches(TABLE(SELECT make_interval(1) j))             | the column j holds INTERVAL
          same_batches(TABLE(SELECT struct(n, n) s FROM t))          | the column s has more than one field n
          split_columns('a', -1)                                     | n must not be negative
          split_columns('a', NULL)                                   | cannot be NULL
          dynamic('a int b', 0)                                      | the schema needs a comma at b
          dynamic('a decimal(99)', 0)                                | SQL has no decimal(99,0)
          auto_trace(TABLE(SELECT n v FROM t))                       | PARTITION BY names k
          """)
  void analysisErrorNamesTheFunctionAndTheCause(String call, String cause) {
    spark.sql("SELECT 'a' k, 1L n, 1.5D d, map(1, 2) m").createOrReplaceTempView("t");
    assertThatThrownBy(() -> spark.sql("SELECT * FROM " + call))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContainingAll("Cannot call " + call.substring(0, call.indexOf('(')), cause);
  }

  @Test
  void groupsOfAStreamAreRefused() {
    spark.readStream().format("rate").load().selectExpr("value n").createOrReplaceTempView("live");
    assertThatThrownBy(() -> spark.sql("SELECT * FROM count_rows(TABLE(live) PARTITION BY n)"))
        .hasMessageContaining("foreachBatch");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          breaks('type', 1)           | the column a as a: Int(64, true), but its schema says INT
          breaks('missing', 1)        | without exactly one column s
          breaks('extra', 1)          | the column extra, which is not in its schema
          breaks('length', 1)         | 3 values in the column s of a batch of 1 rows
          breaks('count', 1)          | emitted 2 rows for 1 input rows
          breaks('origin', 1)         | do not name one of the 1 input rows
          breaks('order', 1)          | the column s out of order
          breaks('thread', 1)         | on another thread
          breaks('twice', 1)          | Call batch() before each emit
          spoils('closed')            | 0 values in the column a
          spoils('closed child')      | s.t is malformed or closed
          spoils('long offset')       | s.t is malformed or closed
          spoils('negative offset')   | s.t is malformed or closed
          spoils('shrunk')            | a is malformed or closed
          spoils('closed loan')       | closed the column a of a batch that the runtime owns
          negative_length()           | a is malformed or closed
          pushes_late(1)              | after its last call
          dynamic('a int', 1)         | in the column a, a java.lang.String stands where INT
          dynamic('a int', 2)         | in the column a, a java.lang.Long stands where INT
          dynamic('a int', 3)         | a row has 2 values, but the schema is TABLE(a INT)
          priced(100.0)               | in the column price, the result overflows DECIMAL(3,1)
          strict_key(TABLE(SELECT bigint(NULL) k) PARTITION BY k)  | Mark its @Key key @Nullable
          list_size(TABLE(SELECT bigint(NULL) n) PARTITION BY 1)   | N.n holds a NULL
          swallows_failures(TABLE(SELECT bigint(NULL) n))          | N.n holds a NULL
          """)
  void failureNamesTheCauseEvenIfTheFunctionHidesIt(String call, String cause) {
    assertThat(failure(spark, "SELECT * FROM " + call))
        .hasMessageContainingAll(call.substring(0, call.indexOf('(')), cause);
    TestSpark.await(() -> TestSpark.arrowBytes() == 0);
  }

  @Test
  void failureOfTheInputReachesSparkAsItIs() {
    assertThatThrownBy(
            () ->
                rows(
                    spark,
                    "SELECT * FROM swallows_failures(TABLE(SELECT 6 DIV (3 - id) n FROM range(0, 5, 1, 1)))"))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContaining("DIVIDE_BY_ZERO");
  }
}
