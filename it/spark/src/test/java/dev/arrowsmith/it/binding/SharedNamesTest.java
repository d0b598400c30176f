package dev.arrowsmith.it.binding;

import static dev.arrowsmith.it.support.Results.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import dev.arrowsmith.spark.Arrowsmith;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Functions whose names the catalog or Spark has as well. */
class SharedNamesTest {
  @TempDir private Path folder;
  private final SparkSession spark = TestSpark.session();

  private List<Object> rows(String query) {
    return Results.rows(spark.sql(query));
  }

  @Test
  void aFunctionInTheCurrentDatabaseIsNotHidden() {
    spark.sql("CREATE DATABASE rivals");
    try {
      spark.sql("CREATE FUNCTION rivals.twofold(x BIGINT) RETURN -x");
      spark.sql(
          "CREATE FUNCTION rivals.precision_of AS '"
              + DoublingsSpark.PrecisionOf.class.getName()
              + "'");
      assertThat(rows("SELECT twofold(1)")).containsExactly(row(2L));
      spark.sql("USE rivals");
      assertThatThrownBy(() -> spark.sql("SELECT twofold(1)"))
          .isInstanceOf(AnalysisException.class)
          .hasMessageContainingAll("rivals.twofold", Doublings.class.getName(), "onConflict");
      assertThat(rows("SELECT rivals.twofold(1), precision_of(1D)"))
          .containsExactly(row(-1L, "double 1.0"));
      spark.conf().set("spark.arrowsmith.onConflict", "keep");
      assertThat(rows("SELECT twofold(1)")).containsExactly(row(-1L));
      spark.conf().set("spark.arrowsmith.onConflict", "replace");
      assertThat(rows("SELECT twofold(1)")).containsExactly(row(2L));
    } finally {
      spark.sql("USE default");
      spark.sql("DROP DATABASE rivals CASCADE");
    }
  }

  @Test
  void aFunctionOnTablesLeavesItsNameToABuiltInOnValues() {
    String source =
        """
        package com.acme;
        import dev.arrowsmith.*;
        import java.util.List;
        public class Namesakes {
          record Id(long id) {}
          @ArrowUdtf static List<Id> filter(@InputTable List<Id> rows) { return rows.subList(0, 1); }
          @ArrowUdtf static List<Id> rank(@InputTable List<Id> rows) { return rows; }
        }
        """;
    spark.addArtifact(UserCode.jar(folder, Map.of("Namesakes", source)).toString());
    Arrowsmith.register(spark);
    assertThat(
            rows(
                """
                SELECT rank() OVER (ORDER BY id), filter(array(id, 1), x -> x > 1)
                FROM rank(TABLE(FROM filter(TABLE(FROM range(7, 9)) WITH SINGLE PARTITION ORDER BY id)) PARTITION BY id)
                """))
        .containsExactly(row(1, List.of(7L)));
  }
}
