package dev.arrowsmith.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A query from {@code functions.json} and what it must return. */
public record Case(JsonNode json) {
  private static final Pattern VIEW = Pattern.compile("VIEW (\\w+) AS");
  private static final Map<String, String> STORED = new HashMap<>();

  /** The cases of one group: scalar, batch, aggregate or table. */
  public static List<Case> of(String group) {
    try {
      JsonNode all = new ObjectMapper().readTree(Case.class.getResource("/functions.json"));
      return StreamSupport.stream(all.get("cases").spliterator(), false)
          .filter(json -> json.get("group").asText().equals(group))
          .map(Case::new)
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public String query() {
    return json.get("query").asText();
  }

  public boolean failsAtAnalysis() {
    return json.path("analysisError").asBoolean();
  }

  /** Defines the views over {@code VALUES}, or over files of {@code format} if there is one. */
  public void setUp(SparkSession spark, String format) {
    for (JsonNode statement : json.path("setup")) {
      spark.sql(statement.asText());
      Matcher view = VIEW.matcher(statement.asText());
      if (format != null && view.find()) {
        Dataset<Row> rows = spark.table(view.group(1));
        String folder =
            STORED.computeIfAbsent(format + statement, key -> TestSpark.write(rows, format));
        spark
            .read()
            .schema(rows.schema())
            .format(format)
            .load(folder)
            .createOrReplaceTempView(view.group(1));
      }
    }
  }

  /**
   * Runs the query and checks its schema and rows. Returns the plan, or "" for an analysis error.
   */
  public String check(SparkSession spark) {
    return check(spark, query());
  }

  /** The same for another spelling of the query. */
  public String check(SparkSession spark, String query) {
    if (failsAtAnalysis()) {
      assertThatThrownBy(() -> spark.sql(query)).isInstanceOf(AnalysisException.class);
      return "";
    }
    Dataset<Row> result = spark.sql(query);
    assertThat(result.schema().catalogString())
        .isEqualTo(StructType.fromDDL(json.get("schema").asText()).catalogString());
    List<Row> unmatched = new ArrayList<>(result.collectAsList());
    for (JsonNode expected : json.get("rows")) {
      Optional<Row> match = unmatched.stream().filter(row -> matches(expected, row)).findFirst();
      assertThat(match).as("the row %s among %s", expected, unmatched).isPresent();
      unmatched.remove(match.orElseThrow());
    }
    assertThat(unmatched).isEmpty();
    return TestSpark.plan(result);
  }

  private static boolean matches(JsonNode expected, Object actual) {
    if (expected.isNull() || actual == null) {
      return expected.isNull() && actual == null;
    } else if (actual instanceof Row row && expected.isObject()) {
      return expected.size() == row.size()
          && Stream.of(row.schema().fieldNames())
              .allMatch(name -> matches(expected.path(name), row.getAs(name)));
    } else if (actual instanceof Row row) {
      return matches(expected, row.toSeq());
    } else if (actual instanceof scala.collection.Seq<?> elements) {
      return expected.isArray()
          && expected.size() == elements.size()
          && IntStream.range(0, elements.size())
              .allMatch(i -> matches(expected.get(i), elements.apply(i)));
    } else if (actual instanceof Double number && expected.isNumber()) {
      return Math.abs(number - expected.asDouble()) <= 1e-9;
    }
    return expected.isValueNode() && expected.asText().equals(actual.toString());
  }

  @Override
  public String toString() {
    return json.get("id").asText();
  }
}
