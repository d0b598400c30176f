package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import dev.arrowsmith.processor.ScalarErrorsTest.Bad;
import dev.arrowsmith.processor.diagnostic.Message;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Converters and beans that cannot work are errors that name the fix. */
class JavaFormErrorsTest {
  private static final String TAKES = "@ArrowUdf static int f(X x) { return 1; }";
  private static final String GIVES = "@ArrowUdf static X f() { return null; }";
  private static final String GETTER = "public int getA() { return 1; }";

  /** The error is on the function. */
  private static Bad inUse(Message message, String text, String converters, String function) {
    String members =
        "static class X {} static class Y {} static class C { %s }\n@SqlConverters(C.class) static class F {\n%s // !\n}";
    return new Bad(message, text, members.formatted(converters, function));
  }

  /** The error is on the annotation. */
  private static Bad listed(Message message, String text, String converters) {
    String members =
        "static class X {} static class C { %s }\n@SqlConverters(C.class) // !\nstatic class F { %s }";
    return new Bad(message, text, members.formatted(converters, TAKES));
  }

  private static Bad bean(Message message, String text, String declaration, String function) {
    return new Bad(message, text, declaration + "\n" + function + " // !");
  }

  static List<Bad> all() {
    String from = "static X fromSql(String s) { return null; }";
    return List.of(
        listed(Message.NO_CONVERTERS, "C is listed", "static X parse(String s) { return null; }"),
        listed(Message.CONVERTER_SHAPE, "C.fromSql(java.lang.String)", from.substring(7)),
        listed(Message.CONVERTER_SHAPE, "primitive", "static Long fromSql(int s) { return 1L; }"),
        new Bad(
            Message.NOT_ACCESSIBLE,
            "fromSql cannot be reached",
            "static class X {} static class C { private %s }\n@SqlConverters(C.class) static class F { %s } // !"
                .formatted(from, TAKES)),
        inUse(Message.MISSING_CONVERTER, "S toSql(com.acme.Functions.X)", from, GIVES),
        inUse(
            Message.MISSING_CONVERTER,
            "com.acme.Functions.X fromSql(S)",
            "static int toSql(X x) { return 1; }",
            TAKES),
        inUse(
            Message.AMBIGUOUS_CONVERTER,
            "C.fromSql(java.lang.String) and C.fromSql(long)",
            from + from.replace("String", "long"),
            TAKES),
        inUse(
            Message.CYCLIC_CONVERTER,
            "Functions.X lead back",
            "static X fromSql(List<Y> y) { return null; } static Y fromSql(X x) { return null; }",
            TAKES),
        inUse(
            Message.DECIMAL_NEEDS_TYPE,
            "@SqlType",
            "static BigDecimal toSql(X x) { return null; }",
            GIVES),
        inUse(
            Message.BAD_TABLE,
            "cannot receive a table",
            from,
            "@ArrowUdtf @SqlType(\"a int\") static Stream<Object[]> f(@InputTable X x) { return null; }"),
        inUse(
            Message.UNSTORABLE_STATE,
            "toBytes",
            from,
            "@ArrowUdaf static class A { X x; void add(X y) {} void merge(A a) {} int result() { return 1; } }"),
        bean(
            Message.UNBUILDABLE_BEAN, "[a]", "static class X { X(int b) {} " + GETTER + "}", TAKES),
        bean(
            Message.UNBUILDABLE_BEAN,
            "exactly one",
            "static class X { X(long a) {} X(String a) {} " + GETTER + "}",
            TAKES),
        bean(
            Message.RECURSIVE_RECORD, "@SqlConverters", "static class X { public X next; }", GIVES),
        bean(
            Message.UNSUPPORTED_TYPE,
            "(in X.day) has no SQL type. Use java.time.Instant",
            "static class X { public Date day; public Date later; }",
            GIVES),
        bean(Message.UNSUPPORTED_TYPE, "@SqlConverters", "", TAKES.replace("X", "java.net.URI")),
        bean(
            Message.UNSUPPORTED_TYPE,
            "one optional",
            "",
            TAKES.replace("X", "Optional<OptionalInt>")),
        bean(
            Message.SQL_TYPE_MISMATCH,
            "BigInteger",
            "",
            "@SqlType(\"decimal(9,2)\") " + GIVES.replace("X", "BigInteger")));
  }

  @ParameterizedTest
  @MethodSource("all")
  void isRefused(Bad bad) {
    Compilations.assertError(bad.message(), bad.text(), bad.members());
  }

  @Test
  void aCompiledBeanNeedsTheNamesOfItsConstructorsParameters(@TempDir Path folder)
      throws IOException {
    Compilations.assertCompiles(withCompiledBean(folder, "-parameters"));
    assertThat(withCompiledBean(folder, "-g:none").errors())
        .singleElement()
        .extracting(error -> error.getMessage(Locale.ROOT))
        .asString()
        .startsWith("[" + Message.BEAN_WITHOUT_NAMES + "] The class file of X");
  }

  private static Compilation withCompiledBean(Path folder, String option) throws IOException {
    String bean = "package com.acme; public class X { public X(int a) {} " + GETTER + "}";
    Path source = Files.writeString(folder.resolve("X.java"), bean);
    String[] arguments = {option, "-proc:none", "-d", folder.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    List<File> classPath =
        Stream.concat(Stream.of(folder.toFile()), Compilations.CLASS_PATH.stream()).toList();
    return Compilations.compiler()
        .withClasspath(classPath)
        .compile(Compilations.file("class Functions { " + TAKES + "}"));
  }
}
