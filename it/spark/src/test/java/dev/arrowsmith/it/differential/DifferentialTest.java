package dev.arrowsmith.it.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.differential.TwinComparison.Check;
import dev.arrowsmith.it.support.TestSpark;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random signatures and queries, under random settings, against plain UDFs and built-ins. It
 * compares {@code -Dfuzz.queries} distinct texts, one for each seed from {@code -Dfuzz.seed} on. A
 * seed alone decides its functions, tables, text and settings.
 */
class DifferentialTest {
  private static final int USUAL_QUERIES = 60;
  private static final int QUERIES = Integer.getInteger("fuzz.queries", USUAL_QUERIES);
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 0);

  @TempDir static Path folder;
  private static Round round;

  @BeforeAll
  static void start() {
    if (QUERIES > USUAL_QUERIES) {
      LongRun.trim(TestSpark.session().sparkContext());
    }
    round = new Round(FIRST_SEED, folder);
  }

  @AfterAll
  static void end() {
    round.close();
  }

  @Test
  void rowsErrorsPlansAndCallsAreThoseOfAPlainUdf() {
    RunFindings findings = new RunFindings();
    for (long seed = FIRST_SEED; findings.compared() < QUERIES; seed++) {
      if (!round.has(seed)) {
        round.close();
        round = new Round(seed, folder);
      }
      Random random = Round.random(seed);
      Query query = RandomQueries.draw(random, round.functions);
      Map<String, String> settings = RandomSettings.draw(random);
      if (findings.isNew(query)) {
        if (QUERIES > USUAL_QUERIES) {
          LongRun.forgetJars(round.spark.sparkContext());
        }
        settings.forEach(round.spark.conf()::set);
        findings.add(seed, settings, query, new TwinComparison(round.spark, query));
      }
    }
    System.out.println(findings.summary());
    assertThat(findings.differences()).as(findings.summary()).isEmpty();
    if (QUERIES >= USUAL_QUERIES) {
      assertThat(findings.unreached()).as("in no plan").isEmpty();
    }
    TestSpark.await(() -> TestSpark.arrowBytes() == 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ROWS;  SELECT $either({id|k}) FROM s_rdd
          ERROR; SELECT {raise_error('refused')|id} FROM s_rdd
          SHAPE; SELECT {/*+ REPARTITION(2) */|} id FROM s_rdd
          CALLS; SELECT $either_batch(id) FROM s_rdd WHERE {$either_batch(k)|k} >= 0
          """)
  void eachCheckCanFail(Check check, String template) {
    TwinComparison comparison =
        new TwinComparison(round.spark, new Query(List.of(template), Set.of()));
    assertThat(comparison.differences).containsOnlyKeys(check);
  }
}
