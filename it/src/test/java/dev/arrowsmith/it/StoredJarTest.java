package dev.arrowsmith.it;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.spark.Arrowsmith;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A jar that an earlier processor built runs unchanged. Never rebuild these jars to pass a test.
 */
class StoredJarTest {
  @ParameterizedTest
  @ValueSource(strings = {"auto", "kernel"})
  void formatOneRuns(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode);
    spark.addArtifact(
        Path.of("src/test/resources/stored/format-1.jar").toAbsolutePath().toString());
    Arrowsmith.register(spark);
    String entry =
        "named_struct('day', DATE '2020-01-02', 'price', id + 0.5, 'parts', map('a', array(id)))";
    List<Object> stored =
        row(LocalDate.of(2020, 1, 2), new BigDecimal("2.50"), Map.of("a", List.of(2L)));
    assertThat(
            Results.rows(
                spark.sql(
                    "SELECT stored_sum(id), stored_twice("
                        + entry
                        + "), stored_match(id, '[0-9]'), stored_batch(id) FROM range(2, 3)")))
        .containsExactly(row(3L, row(stored, stored), true, -2L));
    assertThat(
            Results.rows(
                spark.sql(
                    "SELECT stored_total(id), stored_set(id), stored_count(id) FROM range(3)")))
        .containsExactly(row(3L, "[0, 1, 2]", 3));
    assertThat(
            TestSpark.column(
                spark.sql(
                    "SELECT * FROM stored_pair(5) UNION ALL SELECT * FROM stored_groups(TABLE(SELECT id FROM range(3)) PARTITION BY id % 2)")))
        .containsExactlyInAnyOrder(5L, 6L, 2L, 11L);
    assertThat(TestSpark.column(spark.sql("DESCRIBE FUNCTION stored_sum")).toString())
        .contains("Adds.");
  }
}
