package dev.arrowsmith.tools.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.tools.Manual;
import dev.arrowsmith.tools.SharedSpark;
import dev.arrowsmith.tools.SharedSpark.Run;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
  private static Run check(String functions, String... settings) {
    return SharedSpark.run(
        (request, out) -> Check.run(SharedSpark.SPARK, request, out),
        Stream.concat(
                Stream.of("functions", functions, "timeoutSeconds", "120"), Stream.of(settings))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "every_type",
        "in_metres",
        "weigh",
        "finds",
        "negate_all",
        "words",
        "centred",
        "sides",
        "with_size",
        "largest",
        "spread",
        "first_part",
        "variant_bytes",
        "place_of",
        "least_of",
        "group_size",
        "repacked"
      })
  void passesASoundFunction(String function) {
    Run run = check(function);
    assertThat(run.failure()).isEmpty();
    assertThat(run.output()).containsPattern("1/1 +" + function + " +\\w+ +[1-9]\\d* +ok");
  }

  @Test
  void findsValidValuesInsideBeansAndBehindConverters() {
    assertThat(check("owner_count\nknown_ids").output()).contains("2/2").doesNotContain("throws");
  }

  @Test
  void reportsExceptionsWithoutFailing() {
    Run run = check("strict\ngathered");
    assertThat(run.failure()).isEmpty();
    assertThat(run.output())
        .contains("ok; throws on 3")
        .contains("strict(-3L) throws java.lang.IllegalArgumentException: negative: -3")
        .contains("gathered of [('')] throws java.lang.IllegalArgumentException: empty");
  }

  @Test
  void doesNotCompareAVolatileFunction() {
    assertThat(check("token").output()).contains("ok (VOLATILE, so not compared)");
  }

  @Test
  void findsDependenceOnBatchesWithTheFewestRows() throws IOException {
    assertThat(check("running_total\nfirst_four_only").failure())
        .contains("2 of 2 functions failed", Manual.failure("check"))
        .contains("but gives NULL as row 5 of (1L), (2L), (5L), (0L), (-3L) (mode kernel");
  }

  @Test
  void findsDependenceOnBatchesInTableFunctionsAndAggregates() {
    assertThat(check("batch_sizes").failure())
        .contains("depends on where batches end", "gives [[4]]", "but gives [[1], [3]]");
    assertThat(check("batch_count").failure()).contains("depends on where batches end");
  }

  @Test
  void findsAFalsePure() {
    assertThat(check("stamped").failure())
        .contains("is declared PURE", "stamped(1L) gives", "the next time");
    assertThat(check("since_previous").failure())
        .contains(
            "is declared PURE",
            "since_previous(2L) gives 2 alone",
            "but gives 1 as row 2 of (1L), (2L) (");
  }

  @Test
  void findsAnUndeclaredVolatile() {
    assertThat(check("counted").failure())
        .contains("different results for equal arguments", "VOLATILE");
  }

  @Test
  void findsAWrongMerge() {
    assertThat(check("overwriting_sum").failure())
        .contains(
            "merged from parts",
            "overwriting_sum of [(1L), (1L)] gives 2",
            "but gives 1 from the parts");
  }

  @Test
  void findsAMergeThatIsWrongOnEverySplitAlike() {
    assertThat(check("forgetful_mean").failure())
        .contains(
            "merged from parts", "forgetful_mean of [(1.0D)] gives 1.0", "but gives Infinity");
  }

  @Test
  void saysWhenItNeedsSamplesAndUsesThem() {
    assertThat(check("port_of").output()).contains("NOT CHECKED", "unknown scheme", "<samples>");
    assertThat(
            check("port_of", "sample.port_of", "SELECT 'host:80' AS address, 'tcp' AS scheme")
                .output())
        .contains(" ok; throws on")
        .doesNotContain("unknown scheme");
  }

  @Test
  void failsIfNoFunctionCouldBeChecked() {
    assertThat(check("port_of").failure())
        .contains("No function could be checked", "unknown scheme");
    assertThat(check("port_of\ntoken").failure()).isEmpty();
    assertThat(check("token", "excludes", "token").failure()).contains("leaves no function");
  }

  @Test
  void failsIfAFunctionCannotLoadItsClasses() {
    assertThat(check("scored\ntoken").failure())
        .contains("1 of 2 functions failed", "scored could not run", "no model")
        .doesNotContain("<samples>");
  }

  @Test
  void aTypeVariableTakesTheTypeOfItsSample() {
    String sample = "SELECT array(map(1, 2)) AS items, map(1, 2) AS wanted";
    assertThat(check("place_of", "sample.place_of", sample).output()).contains(" ok");
    // As text, the map would have an order.
    Run unordered = check("least_of", "sample.least_of", "SELECT map(1, 2) AS values");
    assertThat(unordered.output() + unordered.failure()).contains("T must have an order");
  }

  @Test
  void aSampledConstantStaysText() {
    String sample = "SELECT concat('$', '{system:java.version}') AS scheme";
    assertThat(check("port_of", "sample.port_of", sample).output())
        .contains("unknown scheme ${system:java.version}");
  }

  @Test
  void givesUpOnAFunctionThatDoesNotReturn() {
    assertThat(check("endless", "timeoutSeconds", "2").failure()).contains("endless took over 2 s");
  }

  @Test
  void refusesUnknownNamesAndBrokenSamples() {
    assertThat(check("strcit").failure()).contains("No function is named [strcit]", "strict");
    assertThat(check("strict", "sample.strict", "SELEKT 1").failure())
        .contains("The sample of strict failed");
    assertThat(check("port_of", "sample.port_of", "SELECT 'host:80' AS adress").failure())
        .contains("no column that the function takes", "[address, scheme]");
  }
}
