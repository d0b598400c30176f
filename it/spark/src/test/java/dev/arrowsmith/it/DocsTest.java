package dev.arrowsmith.it;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.it.support.UserCode;
import dev.arrowsmith.spark.Arrowsmith;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the Java and SQL in each page of the manual. A Java block that declares a type
 * is a file of package {@code com.acme}. Any other is statements, with {@code spark} and {@code
 * allocator} in scope.
 */
class DocsTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(java|sql)\n(.*?)^```");
  private static final Pattern TYPE =
      Pattern.compile(
          "(?m)^(?:@\\w+(?:\\(.*\\))? )*(?:public |final )*(?:class|record|enum|interface) (\\w+)");
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile("(?m)^(?:@\\w+(?:\\(.*\\))? )*public (?:final )?\\w+ (\\w+)");
  private static final Pattern HEADER = Pattern.compile("(?m)^(package|import) .*;");
  private static final String IMPORTS =
      Stream.of(
                  "dev.arrowsmith",
                  "dev.arrowsmith.runtime",
                  "dev.arrowsmith.spark",
                  "dev.arrowsmith.examples",
                  "java.io",
                  "java.math",
                  "java.nio",
                  "java.time",
                  "java.util",
                  "java.util.function",
                  "java.util.regex",
                  "java.util.stream",
                  "org.apache.arrow.memory",
                  "org.apache.arrow.vector",
                  "org.apache.arrow.vector.complex",
                  "org.apache.arrow.vector.types.pojo",
                  "org.apache.spark.sql",
                  "org.apache.spark.sql.api.java",
                  "org.apache.spark.sql.types",
                  "org.jspecify.annotations")
              .map(name -> "import " + name + ".*; ")
              .collect(joining())
          + "import static org.apache.spark.sql.functions.*; ";

  @TempDir Path folder;

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("../../docs"))) {
      List<Path> all = Stream.concat(Stream.of(Path.of("../../README.md")), docs.sorted()).toList();
      return all.stream()
          .filter(page -> page.toString().endsWith(".md") && !blocks(page).isEmpty());
    }
  }

  private static List<MatchResult> blocks(Path page) {
    try {
      return BLOCK.matcher(Files.readString(page)).results().toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void codeRuns(Path page) throws Exception {
    List<MatchResult> blocks = blocks(page);
    Map<String, String> sources = new HashMap<>();
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.get(i).group(1).equals("java")) {
        addSource(blocks.get(i).group(2), "Block" + i, sources);
      }
    }
    // A page's functions take the place of examples with the same names.
    SparkSession spark = TestSpark.session("spark.arrowsmith.onConflict", "replace");
    spark.sql("SELECT 1");
    if (!sources.isEmpty()) {
      spark.addArtifact(UserCode.jar(folder, sources).toString());
      Arrowsmith.register(spark);
    }
    ClassLoader loader =
        ((org.apache.spark.sql.classic.SparkSession) spark).artifactManager().classloader();
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.get(i).group(1).equals("sql")) {
        runSql(spark, blocks.get(i).group(2));
      } else if (sources.containsKey("Block" + i)) {
        try (BufferAllocator allocator = new RootAllocator()) {
          loader
              .loadClass("com.acme.Block" + i)
              .getMethod("run", SparkSession.class, BufferAllocator.class)
              .invoke(null, spark, allocator);
        }
      }
    }
  }

  private static void addSource(String block, String name, Map<String, String> sources) {
    String imports =
        HEADER
            .matcher(block)
            .results()
            .filter(line -> line.group(1).equals("import"))
            .map(MatchResult::group)
            .collect(joining());
    String header = "package com.acme; " + IMPORTS + imports;
    String code = HEADER.matcher(block).replaceAll("");
    Optional<MatchResult> type =
        PUBLIC_TYPE
            .matcher(code)
            .results()
            .findFirst()
            .or(() -> TYPE.matcher(code).results().findFirst());
    if (type.isPresent()) {
      sources.put(type.get().group(1), header + code);
    } else {
      sources.put(
          name,
          header
              + "public class "
              + name
              + " { public static void run(SparkSession spark, BufferAllocator allocator) throws Exception {"
              + code
              + "} }");
    }
  }

  private static void runSql(SparkSession spark, String block) {
    for (String statement : block.split("(?m);[ \\t]*(--.*)?$")) {
      if (!statement.replaceAll("--.*", "").isBlank()) {
        spark.sql(statement).collect();
      }
    }
  }
}
