package dev.arrowsmith.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.it.support.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.tree.ClassNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a Spark that lacks a method we call, the session lives and scalar functions still run. */
class OtherSparkTest {
  private static final String CHANGED =
      "org/apache/spark/sql/catalyst/expressions/codegen/CodeGenerator.class";

  @TempDir Path folder;

  @Test
  void functionsDegrade() throws IOException {
    // Scala code does not use this static forwarder, so Spark itself works without it.
    ClassNode changed = new ClassNode();
    try (InputStream original = getClass().getResourceAsStream("/" + CHANGED)) {
      new ClassReader(original).accept(changed, 0);
    }
    assertThat(changed.methods.removeIf(method -> method.name.equals("boxedType"))).isTrue();
    ClassWriter bytes = new ClassWriter(0);
    changed.accept(bytes);
    Files.createDirectories(folder.resolve(CHANGED).getParent());
    Files.write(folder.resolve(CHANGED), bytes.toByteArray());

    List<String> classPath =
        Stream.concat(Stream.of(folder.toString()), Jvm.classPath().stream()).toList();
    List<String> options =
        Stream.concat(Jvm.sparkOptions().stream(), Stream.of(Jvm.LOG_TO_OUTPUT)).toList();
    assertThat(Jvm.run(classPath, options, Map.of(), OtherSparkTest.class))
        .containsOnlyOnce("scalar functions run as plain UDFs")
        .contains("rows: [[20.0,Ab,true,6,null]]", "plain: true")
        .containsPattern(
            "weighted_mean cannot run, because this Spark lacks .*CodeGenerator.boxedType")
        .containsPattern("tokenize cannot run, because this Spark lacks .*CodeGenerator.boxedType");
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", "false")
            .getOrCreate()) {
      Dataset<Row> result =
          spark.sql(
              "SELECT bmi(80, id), title_case('aB'), matches_pattern(string(id), nvl('[0-9]', '')), multiply_batches(id, 3), safe_sqrt(NULL) FROM range(2, 3)");
      System.out.println("rows: " + result.collectAsList());
      System.out.println(
          "plain: " + result.queryExecution().analyzed().toJSON().contains("ScalaUDF"));
      for (String query : List.of("SELECT weighted_mean(1, 1)", "SELECT * FROM tokenize('a')")) {
        System.out.println(catchThrowable(() -> spark.sql(query)));
      }
    }
  }
}
