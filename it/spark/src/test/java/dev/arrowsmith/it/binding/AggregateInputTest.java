package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.Results.row;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** How rows reach an aggregate. */
class AggregateInputTest {
  private final SparkSession spark = TestSpark.session();

  @Test
  void observedArgumentsKnowTheirPartition() {
    String argument = "(spark_partition_id() + bigint(rand(1)))";
    Dataset<Long> observed =
        spark
            .range(0, 100, 1, 2)
            .observe(
                "sums",
                expr("tally_primitive" + argument),
                expr("tally_object" + argument),
                expr("tally_batches" + argument),
                expr("tally_whole" + argument));
    observed.collect();
    assertThat(Results.plain(observed.queryExecution().observedMetrics().apply("sums")))
        .isEqualTo(row(50L, 50L, 50L, 50L));
  }

  @Test
  void waitingRowsOfAllGroupsAndCallsShareOneBudget() {
    // No group fills a batch, but together they would hold 100 MB.
    String calls =
        IntStream.range(0, 10)
            .mapToObj(i -> "tally_texts(repeat(chr(65 + id % 26), 5000 + " + i + "))")
            .collect(joining(", "));
    List<Row> seen =
        spark
            .sql("SELECT inline(array(" + calls + ")) FROM range(0, 2000, 1, 1) GROUP BY id % 100")
            .collectAsList();
    assertThat(seen).hasSize(1000);
    assertThat(seen).allMatch(group -> group.getLong(0) == 20);
    assertThat(seen).allMatch(group -> group.getLong(1) > 1 && group.getLong(1) < 20);
  }
}
