package dev.arrowsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.arrowsmith.processor.diagnostic.Message;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Compiles small sources with the processors, as strictly as a user's build may. */
public final class Compilations {
  /** On one line, so that a test's line numbers are those of its own text. */
  private static final String HEADER =
      "package com.acme; import dev.arrowsmith.*; import dev.arrowsmith.runtime.*;"
          + " import java.math.*; import java.time.*; import java.util.*;"
          + " import java.util.function.*; import java.util.regex.*; import java.util.stream.*;"
          + " import org.apache.arrow.memory.*; import org.apache.arrow.vector.*;"
          + " import org.apache.arrow.vector.complex.*; import org.jspecify.annotations.*; ";

  private static final String ERROR_MARK = "// !";

  /** Opening the other two hundred jars that Spark brings would be most of a compile's time. */
  static final List<File> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(File::new)
          .filter(
              f ->
                  f.isDirectory()
                      || f.getName().matches("(arrow|spark-|scala-|jackson-ann|jspecify).*"))
          .toList();

  private Compilations() {}

  /** A compiler with both processors, under which any warning is an error. */
  public static Compiler compiler(String... options) {
    List<String> all =
        new ArrayList<>(List.of("-Xlint:all,-processing,-classfile,-path", "-Werror"));
    all.addAll(List.of(options));
    return Compiler.javac()
        .withProcessors(new FunctionProcessor(), new IndexProcessor())
        .withClasspath(CLASS_PATH)
        .withOptions(all);
  }

  /** A file of package {@code com.acme} with the usual imports. Its classes must not be public. */
  public static JavaFileObject file(String declarations) {
    return JavaFileObjects.forSourceString("com.acme.Functions", HEADER + declarations);
  }

  /** Compiles {@code members} as the body of {@code com.acme.Functions}. */
  public static Compilation compileMembers(String members, String... options) {
    return compiler(options).compile(file("class Functions { " + members + "\n}"));
  }

  public static Compilation assertCompiles(Compilation compilation) {
    assertThat(compilation.diagnostics())
        .filteredOn(d -> d.getKind() != Diagnostic.Kind.NOTE)
        .isEmpty();
    assertThat(compilation.status()).isEqualTo(Compilation.Status.SUCCESS);
    return compilation;
  }

  /**
   * Asserts that {@code members} has one error on each line that ends in {@code // !} and no other,
   * and that each has the code of {@code message} and contains {@code text}.
   */
  public static void assertError(Message message, String text, String members) {
    List<String> lines = members.lines().toList();
    List<Long> marked =
        LongStream.rangeClosed(1, lines.size())
            .filter(n -> lines.get((int) n - 1).endsWith(ERROR_MARK))
            .boxed()
            .toList();
    List<Diagnostic<? extends JavaFileObject>> errors = compileMembers(members).errors();
    assertThat(errors)
        .isNotEmpty()
        .allSatisfy(
            error -> {
              assertThat(error.getMessage(Locale.ROOT))
                  .startsWith("[" + message.name() + "] ")
                  .contains(text);
              assertThat(error.getSource().getName()).endsWith("/Functions.java");
            });
    assertThat(errors.stream().map(Diagnostic::getLineNumber))
        .containsExactlyInAnyOrderElementsOf(marked);
  }

  /** The text of a generated file, such as {@code com/acme/FunctionsArrow.java}. */
  public static String generated(Compilation compilation, String path) {
    JavaFileObject file =
        compilation.generatedFiles().stream()
            .filter(f -> f.getName().endsWith("/" + path))
            .findFirst()
            .orElseThrow();
    try (InputStream in = file.openInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
