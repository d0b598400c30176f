package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.arrowsmith.processor.diagnostic.Message;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each unusable aggregate is one error, on the offending line, that names the fix. */
class AggregateErrorsTest {
  private static final String ADD = "void add(int v) {}";
  private static final String MERGE = "void merge(Agg other) {}";
  private static final String RESULT = "int result() { return 0; }";
  private static final String ALL = ADD + MERGE + RESULT;

  record Bad(Message message, String text, String members) {
    @Override
    public String toString() {
      return message.name() + ": " + members.replace('\n', ' ');
    }
  }

  private static Bad declaration(Message message, String text, String head, String body) {
    return new Bad(message, text, "\n@ArrowUdaf " + head + " { // !\n" + body + "}");
  }

  private static Bad member(Message message, String text, String member, String others) {
    return new Bad(
        message, text, "@ArrowUdaf static class Agg {\n" + member + " // !\n" + others + "}");
  }

  private static Bad method(Message message, String text, String method) {
    return new Bad(message, text, "\n@ArrowUdaf " + method + " // !");
  }

  private static Bad column(Message message, String text, String first, String parameter) {
    return new Bad(
        message,
        text,
        "@ArrowUdaf static int f(" + first + ",\n" + parameter + " // !\n) { return 1; }");
  }

  static List<Bad> classes() {
    return List.of(
        declaration(Message.NOT_A_STATE_CLASS, "static class", "class Agg", ALL),
        declaration(Message.NOT_A_STATE_CLASS, "not a record", "record Agg()", ALL),
        declaration(
            Message.NOT_A_STATE_CLASS, "no-argument", "static class Agg", "Agg(int n) {}" + ALL),
        declaration(Message.UNDECIDED_VARIABLE, "mentions T", "static class Agg<T>", ALL),
        declaration(
            Message.BAD_BOUND,
            "T extends java.lang.Number",
            "static class Agg<T extends Number>",
            "void add(T v) {} void merge(Agg<T> o) {}" + RESULT),
        new Bad(
            Message.HIDDEN_VARIABLE,
            "Rename or remove",
            "@ArrowUdaf static class Agg<T> {\n<T> void add(T v) {} // !\n void merge(Agg<T> o) {}"
                + RESULT
                + "}"),
        declaration(
            Message.NOT_ACCESSIBLE,
            "package-private",
            "private static class Agg",
            "Agg() {}" + ALL),
        declaration(
            Message.CLOSEABLE_STATE,
            "@Const parameter",
            "static class Agg implements AutoCloseable",
            "public void close() {}" + ALL),
        declaration(
            Message.HIDDEN_STATE,
            "extends java.util.HashMap",
            "@SuppressWarnings(\"serial\") static class Agg extends HashMap<String, Long>",
            ALL),
        declaration(Message.NO_ADD, "void add(double value)", "static class Agg", MERGE + RESULT),
        declaration(
            Message.NO_MERGE, "Add void merge(Agg other)", "static class Agg", ADD + RESULT),
        declaration(
            Message.NO_AGGREGATE_RESULT, "double result()", "static class Agg", ADD + MERGE));
  }

  static List<Bad> members() {
    return List.of(
        member(Message.NO_MERGE, "merge(Agg other)", "void merge(String other) {}", ADD + RESULT),
        member(Message.NO_ADD, "nor private", "private " + ADD, MERGE + RESULT),
        member(Message.NO_AGGREGATE_RESULT, "no result", "void result() {}", ADD + MERGE),
        member(
            Message.MUST_BE_VOID, "merge returns", "Agg merge(Agg o) { return o; }", ADD + RESULT),
        member(
            Message.DECIMAL_NEEDS_TYPE,
            "@SqlType",
            "BigDecimal result() { return null; }",
            ADD + MERGE),
        member(
            Message.UNSTORABLE_STATE,
            "java.util.Random has no stored form",
            "List<Random> r;",
            ALL),
        member(Message.UNSTORABLE_STATE, "static Agg fromBytes(byte[])", "char last;", ALL),
        member(Message.UNSTORABLE_STATE, "N contains itself", "N n; record N(N next) {}", ALL),
        member(Message.VIEW_NOT_ALLOWED, "Use String", "Set<Utf8View> seen;", ALL),
        member(Message.BYTES_METHODS, "Declare both", "byte[] toBytes() { return null; }", ALL),
        member(
            Message.BYTES_METHODS,
            "static Agg fromBytes",
            "Agg fromBytes(byte[] b) { return null; }",
            "byte[] toBytes() { return null; }" + ALL),
        member(
            Message.MIXED_COLUMNS,
            "w is not an Arrow vector",
            "void add(IntVector v, int w) {}",
            MERGE + RESULT),
        member(
            Message.COLUMN_VARARGS, "v is varargs", "void add(IntVector... v) {}", MERGE + RESULT),
        new Bad(
            Message.SAME_AGGREGATE_OVERLOAD,
            "agg also takes (int)",
            "@ArrowUdaf static class Agg {" + ALL + "\nvoid add(IntVector v) {} // !\n}"));
  }

  static List<Bad> methods() {
    return List.of(
        method(Message.GROUP_METHOD_SHAPE, "must be static", "int f(int[] v) { return 1; }"),
        method(Message.GROUP_METHOD_SHAPE, "return its result", "static void f(int[] v) {}"),
        method(
            Message.GROUP_METHOD_SHAPE, "one column", "static int f(@Const int n) { return n; }"),
        column(Message.NOT_A_COLUMN, "w is a single value", "int[] v", "double w"),
        column(Message.MIXED_COLUMNS, "Make it a vector", "IntVector v", "double[] w"),
        column(Message.COLUMN_VARARGS, "T[]", "int[] v", "double... w"),
        column(Message.NULLABLE_PRIMITIVE, "@Nullable Double", "int[] v", "@Nullable double[] w"),
        column(Message.VIEW_NOT_ALLOWED, "Use String", "int[] v", "List<Utf8View> w"),
        column(Message.BAD_DEFAULT, "type double", "int[] v", "@Default(\"one\") double[] w"),
        column(
            Message.DEFAULT_NOT_TRAILING, "n follows", "@Default(\"1\") int[] v", "@Const int n"),
        column(Message.DUPLICATE_NAME, "v is used twice", "int[] v", "@SqlName(\"v\") int[] w"),
        column(
            Message.MISPLACED_ANNOTATION,
            "returns its result",
            "IntVector v",
            "@Out IntVector out"),
        column(Message.ALLOCATOR_IN_ROW_METHOD, "Remove it", "int[] v", "BufferAllocator a"));
  }

  @ParameterizedTest
  @MethodSource({"classes", "members", "methods"})
  void isReported(Bad bad) {
    Compilations.assertError(bad.message(), bad.text(), bad.members());
  }

  @Test
  void classInTheUnnamedPackageIsReported() {
    Compilation compilation =
        Compilations.compiler()
            .compile(
                JavaFileObjects.forSourceString(
                    "Agg", "\n@dev.arrowsmith.ArrowUdaf class Agg {" + ALL + "}"));
    assertThat(compilation.errors())
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.getLineNumber()).isEqualTo(2);
              assertThat(error.getMessage(Locale.ROOT))
                  .startsWith("[AGGREGATE_NEEDS_PACKAGE]")
                  .contains("Put it in a package");
            });
  }
}
