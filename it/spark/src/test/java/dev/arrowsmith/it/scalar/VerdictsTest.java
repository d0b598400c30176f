package dev.arrowsmith.it.scalar;

import static dev.arrowsmith.it.support.TestSpark.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import dev.arrowsmith.spark.Arrowsmith;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a purity verdict does to a query, for a jar whose classes span several packages. */
class VerdictsTest {
  private static final String LOADED_BY = "verdicts.model.loadedBy";

  private static final Map<String, String> SOURCES =
      Map.of(
          "Rates",
          """
          package etl.rates;
          public class Rates {
            public static final double VAT = Double.parseDouble("0.2");
            private static final double FEE = etl.fees.Fees.CARD;
            @dev.arrowsmith.ArrowUdf
            public static double gross(double net) { return net * (1 + VAT) + FEE; }
          }
          """,
          "Fees",
          """
          package etl.fees;
          public class Fees { public static final double CARD = 5 * (1 + etl.rates.Rates.VAT); }
          """,
          "Ids",
          """
          package etl.ids;
          public class Ids { public String fresh() { return "" + java.util.UUID.randomUUID(); } }
          """,
          "Labels",
          """
          package etl.labels;
          public class Labels {
            static {
              System.setProperty("%s", org.apache.spark.TaskContext.get() == null ? "driver" : "task");
            }
            public enum Tone { PLAIN }
            @dev.arrowsmith.ArrowUdf
            public static String label(String text, Tone tone) { return text + tone.ordinal(); }
          }
          """
              .formatted(LOADED_BY),
          "Jobs",
          """
          package etl.jobs;
          import dev.arrowsmith.*;
          import java.time.format.DateTimeFormatter;
          public class Jobs {
            private static final etl.ids.Ids IDS = new etl.ids.Ids();
            @ArrowUdf
            public static String freshId(long id) { return IDS.fresh(); }
            @ArrowUdf
            public static long reseeded(long id) {
              java.util.Random random = new java.util.Random();
              random.setSeed(7);
              return id + random.nextInt(1);
            }
            @ArrowUdf
            public static String shown(
                java.time.LocalDate day, @Const(factory = "ofPattern") DateTimeFormatter format) {
              return format.format(day);
            }
          }
          """);

  private static SparkSession spark;

  @BeforeAll
  static void addJar(@TempDir Path folder) {
    spark = TestSpark.session();
    spark.addArtifact(UserCode.jar(folder, SOURCES).toString());
    Arrowsmith.register(spark);
  }

  @AfterAll
  static void forgetTheModel() {
    System.clearProperty(LOADED_BY);
  }

  @Test
  void constantsThatReadEachOtherAreNotFolded() {
    assertThat(TestSpark.plan(spark.sql("SELECT gross(100D) AS g"))).contains("gross(100.0)");
    assertThat(column(spark.sql("DESCRIBE FUNCTION EXTENDED gross")).toString())
        .contains("not proved pure", "need each other");
  }

  @Test
  void aDrawInAnotherPackageIsMadeForEachCall() {
    Dataset<Row> query = spark.sql("SELECT fresh_id(id) = fresh_id(id) FROM range(2)");
    assertThat(column(query)).containsExactly(false, false);
  }

  @Test
  void aSeededDrawMayBeAggregated() {
    assertThat(column(spark.sql("SELECT sum(reseeded(id)) FROM range(4)"))).containsExactly(6L);
  }

  @Test
  void planningLoadsNoModel() {
    Dataset<Row> query = spark.sql("SELECT label('a', 'PLAIN') AS l");
    assertThat(TestSpark.plan(query)).contains("label(a, PLAIN)");
    assertThat(column(spark.sql("DESCRIBE FUNCTION EXTENDED label")).toString())
        .contains("PURE (proved)", "Not folded");
    assertThat(System.getProperty(LOADED_BY)).isNull();
    assertThat(column(query)).containsExactly("a0");
    assertThat(System.getProperty(LOADED_BY)).isEqualTo("task");
  }

  @Test
  void aFormatterTakesTheLocaleOfItsTask() {
    Dataset<Row> query = spark.sql("SELECT shown(d, 'MMMM') FROM VALUES DATE'2020-03-01' AS t(d)");
    Locale usual = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("fi"));
    try {
      assertThat(TestSpark.plan(query)).contains("shown(");
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, usual);
    }
    assertThat(column(query))
        .containsExactly(DateTimeFormatter.ofPattern("MMMM").format(LocalDate.of(2020, 3, 1)));
  }
}
