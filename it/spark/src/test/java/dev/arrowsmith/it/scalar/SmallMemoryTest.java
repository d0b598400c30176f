package dev.arrowsmith.it.scalar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.Jvm;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.FunctionException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Many calls and large results fit in a small JVM, because a task has one budget for all. */
class SmallMemoryTest {
  private static final String LINES =
      " FROM (SELECT rpad(string(id % 4200), 2048, 'x') AS line FROM range(0, 8400, 1, 1))";
  private static final String GROWING = "(IF(id < 10000, 10, 100000)))) FROM range(0, 20000, 1, 1)";

  public static void main(String[] queries) {
    SparkSession spark = TestSpark.session("spark.sql.codegen.wholeStage", "false");
    for (String query : queries) {
      try {
        System.out.println("result " + spark.sql(query).first().get(0));
      } catch (Exception failure) {
        System.out.println(
            "result " + TestSpark.causeOf(failure, FunctionException.class).getMessage());
      }
    }
    spark.stop();
  }

  private static String lengths(String function, int calls) {
    return IntStream.range(0, calls)
        .mapToObj(i -> "%s(line, %s)".formatted(function, i))
        .collect(joining(", ", "SELECT sum(length(concat_ws('', ", ")))" + LINES));
  }

  @Test
  void manyCallsAndLargeResultsFit() {
    List<String> options = new ArrayList<>(Jvm.sparkOptions());
    options.addAll(List.of("-Xmx600m", "-XX:MaxDirectMemorySize=256m"));
    String output =
        Jvm.run(
            entry -> true,
            options,
            SmallMemoryTest.class,
            lengths("field", 200),
            lengths("batch_field", 50),
            "SELECT sum(length(blanks(10000000 + id * 0))) FROM range(0, 70, 1, 1)",
            "SELECT sum(length(pure_blanks" + GROWING,
            "SELECT sum(length(blanks" + GROWING);

    List<String> results = output.lines().filter(line -> line.startsWith("result ")).toList();
    assertThat(results)
        .as(output)
        .startsWith("result 8400000", "result 2100000", "result 700000000", "result 1000100000")
        .hasSize(5);
    assertThat(results.get(4))
        .matches("result (1000100000|Function blanks .* ran out of memory .*maxRecordsPerBatch.*)");
  }
}
