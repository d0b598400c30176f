package dev.arrowsmith.tools.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.tools.SharedSpark;
import dev.arrowsmith.tools.SharedSpark.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  private static Run sql(String query, String tables) {
    return SharedSpark.run(
        (request, out) -> Sql.run(SharedSpark.SPARK.newSession(), request, out),
        "query",
        query,
        "tables",
        tables,
        "maxRows",
        "2");
  }

  @Test
  void splitsOnlyAtSemicolonsThatEndAStatement() {
    assertThat(
            SqlScript.split(
                "SELECT ';', \"a\\\";\", r'\\' AS `;`; /* ; */ SELECT 2 -- it's;\n;; -- end"))
        .containsExactly("SELECT ';', \"a\\\";\", r'\\' AS `;`", "/* ; */ SELECT 2 -- it's;");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT r\"\\\", \";\"",
        "/* outer /* inner */ ; it's still one */ SELECT 1",
        "/* script */ BEGIN DECLARE x INT; SELECT x; END"
      })
  void keepsAStatementWhole(String statement) {
    assertThat(SqlScript.split(statement + ";\r\n")).containsExactly(statement);
  }

  @Test
  void queriesTheUsersFiles(@TempDir Path folder) throws IOException {
    Path csv =
        Files.writeString(folder.resolve("my people.csv"), "name,age\n\"Zoë \"\"Z\"\", Jr\",41\n");
    Path parquet = folder.resolve("ages");
    SharedSpark.SPARK.range(41, 42).write().parquet(parquet.toString());
    Files.writeString(parquet.resolve("_notes.json"), "{}");
    Run run =
        sql(
            "SELECT name, strict(age) AS age FROM people JOIN ages ON id = age",
            "people=" + csv + "\nages=" + parquet);
    assertThat(run.failure()).isEmpty();
    assertThat(run.output()).contains("|Zoë \"Z\", Jr|41 |");
  }

  @Test
  void printsEachResultUpToTheLimit() {
    assertThat(
            sql("CREATE TEMP VIEW v AS SELECT * FROM range(70, 79); SELECT * FROM v", "").output())
        .contains("|70 |", "|71 |", "only showing top 2 rows")
        .doesNotContain("72");
  }

  @Test
  void explainsFailuresWithoutAStackTrace() {
    assertThat(sql("SELECT strict(id - 1) FROM range(1)", "").failure())
        .contains("strict", "negative: -1")
        .doesNotContain("\tat ");
    assertThat(sql("SELECT strcit(1)", "").failure()).contains("UNRESOLVED_ROUTINE");
    assertThat(sql("SELECT 1", "a=missing.csv").failure()).contains("missing.csv");
    assertThat(sql("SELECT 1", "a=book.xlsx").failure()).contains("book.xlsx is not a Parquet");
    assertThat(sql("SELECT 1", "a.csv").failure()).contains("is not name=path");
    assertThat(sql(" ; ", "").failure()).contains("empty");
  }
}
