package dev.arrowsmith.tools.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.arrowsmith.tools.Manual;
import dev.arrowsmith.tools.SharedSpark;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file gives its own rows, or an error that names the line and the cause. */
class FileViewsTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** The schema, then the rows in order of their text. */
  private static List<String> read(Object path) throws IOException {
    SparkSession spark = SharedSpark.SPARK;
    try (FileViews tables = new FileViews(spark)) {
      tables.createView("file=" + path);
      Dataset<Row> view = spark.table("file");
      return Stream.concat(
              Stream.of(view.schema().catalogString()),
              view.collectAsList().stream().map(row -> row.mkString("|")).sorted())
          .toList();
    }
  }

  /** What Spark would be given, which takes no query to find. */
  private String copied(byte[] csv) throws IOException {
    StringWriter copy = new StringWriter();
    new Csv(",;\t|").copy(new TextFile(Files.write(folder.resolve("a.csv"), csv), null), copy);
    return copy.toString().replace("\",\"", "/").replaceAll("(?m)^\"|\"$", "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,age\r\nZoë,41\nBo,7\r\n",
        "name,age\nZoë,41\r\nBo,7",
        "name,age\rZoë,41\rBo,\"7\"\r",
        "\uFEFF\"name\";\"age\"\nZoë;41\nBo;7\n",
        "name\tage\nZoë\t41\nBo\t7\n",
        "name|age\nZoë|41\nBo|7\n",
        " name , age \nZoë , 41\n\"Bo\" , \"7\"\n",
        "name \t age\nZoë\t 41\nBo\t7\n",
        "\nname,\" age\"\n\nZoë,41\n  \nBo,7\n\n\n"
      })
  void readsEachDialect(String csv) throws IOException {
    assertThat(copied(csv.getBytes(UTF_8))).isEqualTo("name/age\nZoë/41\nBo/7\n");
  }

  static Stream<Arguments> lookAlikes() {
    return Stream.of(
        arguments("a,b\nx;y;z,1\nu;v;w,2\n", "a/b\nx;y;z/1\nu;v;w/2\n"),
        arguments("a;b, c;d\n1,5;2,5;3,5\n", "a/b, c/d\n1,5/2,5/3,5\n"),
        arguments("#;'90s;x\n#1;O'Neil;\n", "#/'90s/x\n#1/O'Neil/\n"),
        arguments("note\nx; y\nz\nu; v\n", "note\nx; y\nz\nu; v\n"),
        arguments("note\n\"x;y\"\n\"u;v\"\n", "note\nx;y\nu;v\n"),
        arguments("a,b\n x ,5\" nail\n", "a/b\n x /5\"\" nail\n"),
        arguments("a\t b\tc\n\t\t1\n", "a/b/c\n//1\n"),
        arguments(",a\n0,x\n", "/a\n0/x\n"));
  }

  @ParameterizedTest
  @MethodSource
  void lookAlikes(String csv, String rows) throws IOException {
    assertThat(copied(csv.getBytes(UTF_8))).isEqualTo(rows);
  }

  @Test
  void readsUtf16ByItsMarkAndRefusesOtherEncodings() throws IOException {
    String csv = "name\tage\nBo\t7\nZoë\t41\n";
    assertThat(copied(csv.getBytes(UTF_16))).isEqualTo("name/age\nBo/7\nZoë/41\n");
    assertThatThrownBy(() -> copied(csv.getBytes(ISO_8859_1)))
        .hasMessageContainingAll("line 3 of", "a.csv", "not UTF-8");
    assertThatThrownBy(() -> copied(csv.getBytes(UTF_16LE)))
        .hasMessageContainingAll("line 1 of", "not UTF-8");
  }

  @Test
  void failsAsTheManualShows() throws IOException {
    Path file = write("people.csv", "name,kg\nAda,60\nBo,70\nCy,80\nDi, Jr,90\n");
    assertThatThrownBy(() -> read(file))
        .hasMessage(
            Manual.failure("Files").replace('\n', ' ').replace("people.csv", file.toString()));
  }

  static Stream<Arguments> namesTheLineAndTheCause() {
    return Stream.of(
        arguments(
            "a.csv",
            "a,b\n\"x\ny\",1\n\nBo, Jr,2\n",
            5,
            "3 fields, but the header on line 1 has 2"),
        arguments("a.csv", "a,b\n1,2\n3\n", 3, "has 1 fields"),
        arguments("a.csv", "a,b\n1,x\n2,\"y\n3,z\n", 3, "quote is not closed"),
        arguments("a.csv", "a,b\n1,\"x\n2,\"y\"\n", 2, "quote is not closed"),
        arguments("a.csv", "a,b\n1,\"x\"y\n", 2, "quote is not closed"),
        arguments("a.csv", "a,b\n1,\"", 2, "quote is not closed"),
        arguments("a.csv", "Staff list\na,b\n1,2\n", 2, "title"),
        arguments("a.csv", "Staff list\nof May\n\na;b\n1;2\n", 4, "title"),
        arguments("a.csv", "Staff, May\na;b\n1;2\n", 2, "title"),
        arguments("a.csv", "Staff list,,\na,b,c\n1,2,3\n", 1, "title"),
        arguments("a.jsonl", "{\"a\": 1}\n{\"a\": }\n{\"a\": 3}\n", 2, "not valid JSON"),
        arguments("a.json", "[\n{\"a\": 1},\n{\"a\": 2}", 3, "not valid JSON"),
        arguments("a.json", "[\n{\"a\": 1},\n2\n]", 3, "must be a JSON object"),
        arguments("a.json", "[\n[{\"a\": 1}]]", 2, "must be a JSON object"));
  }

  @ParameterizedTest
  @MethodSource
  void namesTheLineAndTheCause(String name, String text, int line, String cause) {
    assertThatThrownBy(() -> read(write(name, text)))
        .hasMessageContainingAll("line " + line + " of", name, cause);
  }

  @Test
  void givesAColumnATypeOnlyIfItsValuesSurvive() throws IOException {
    String csv =
        """
        zip;phone;seat;price;at;n;x;day;ok;note
        98765;+4420;12F;1,5;12:30;0;-0.5;2024-02-29;true;"a ""b""\\
        c"
        01234;+4421;14D;2,5;13:00;-7;1e3;;FALSE;
        """;
    assertThat(read(write("_people [1]:a.csv", csv)))
        .containsExactly(
            "struct<zip:string,phone:string,seat:string,price:string,at:string,n:int,x:double,day:date,ok:boolean,note:string>",
            "01234|+4421|14D|2,5|13:00|-7|1000.0|null|false|null",
            "98765|+4420|12F|1,5|12:30|0|-0.5|2024-02-29|true|a \"b\"\\\nc");
  }

  @Test
  void readsJsonHoweverItIsLaidOut() throws IOException {
    write("all/a.json", "\uFEFF[\n  {\n    \"a\": 1\n  },\n  {\"a\": 2, \"b\": [\"01\"]}\n]\n");
    write("all/b.json", "{\"a\": 3}\r\n{\"a\": 4}\n{\n  \"a\": NaN\n}");
    assertThat(read(folder.resolve("all")))
        .containsExactly(
            "struct<a:double,b:array<string>>",
            "1.0|null",
            "2.0|ArraySeq(01)",
            "3.0|null",
            "4.0|null",
            "NaN|null");
  }

  @Test
  void readsAFolderWithItsPartitionsAndAPattern() throws IOException {
    write("t/k=1/a.csv", "zip,n\n12345,1\n");
    write("t/k=1/empty.csv", "");
    write("t/_SUCCESS", "done");
    Path zipped = Files.createDirectories(folder.resolve("t/k=2")).resolve("b.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write("zip;n\r\n01234;2\r\n".getBytes(UTF_8));
    }
    assertThat(read(folder.resolve("t")))
        .containsExactly("struct<zip:string,n:int,k:int>", "01234|2|2", "12345|1|1");
    assertThat(read(folder + "/t/*/*.csv")).containsExactly("struct<zip:int,n:int>", "12345|1");
    write("t/k=3/c.csv", "n,zip\n3,54321\n");
    assertThatThrownBy(() -> read(folder.resolve("t")))
        .hasMessageContainingAll("c.csv", "its header is [n, zip]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.json"})
  void refusesAnEmptyFile(String name) {
    assertThatThrownBy(() -> read(write(name, "\n"))).hasMessageContaining(name + " is empty");
  }

  @Test
  void readsParquetUnderAnyName() throws IOException {
    Path written = folder.resolve("_all {1}");
    SharedSpark.SPARK.range(7, 8, 1, 1).write().parquet(written.toString());
    assertThat(read(written)).containsExactly("struct<id:bigint>", "7");
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(written, "part-*")) {
      Path part = parts.iterator().next();
      for (String name : List.of("_a.parquet", "a [1].parquet", "12:30.parquet")) {
        assertThat(read(Files.copy(part, folder.resolve(name))))
            .containsExactly("struct<id:bigint>", "7");
      }
    }
  }
}
