package dev.arrowsmith.processor;

import dev.arrowsmith.processor.diagnostic.Message;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each unusable table function is one error, on the offending line, that names the fix. */
class TableErrorsTest {
  private static final String ROW = "\nrecord R(int x) {} record S(int y) {}";
  private static final String SCHEMA = "org.apache.arrow.vector.types.pojo.Schema";

  record Bad(Message message, String text, String members) {
    @Override
    public String toString() {
      return message.name() + ": " + text;
    }
  }

  private static Bad line(Message message, String text, String member) {
    return new Bad(message, text, "\n@ArrowUdtf static " + member + " // !" + ROW);
  }

  private static Bad parameter(Message message, String text, String before, String parameter) {
    return new Bad(
        message,
        text,
        "@ArrowUdtf static void f("
            + before
            + "\n"
            + parameter
            + ", // !\n@SqlType(\"x int\") BatchSink out) {}"
            + ROW);
  }

  private static Bad member(Message message, String text, String member) {
    return new Bad(
        message,
        text,
        "@ArrowUdtf static class F { void eval(@InputTable R t, int n, Consumer<R> out) {}\n"
            + member
            + " // !\n}"
            + ROW);
  }

  static List<Bad> wholes() {
    return List.of(
        line(Message.EVAL_METHOD, "but has 0", "class F {}"),
        line(Message.NO_OUTPUT, "Return a Stream", "void f(int x) {}"),
        line(
            Message.BAD_OUTPUT,
            "Stream<java.lang.String> cannot",
            "Stream<String> f() { return null; }"),
        line(Message.BAD_OUTPUT, "R cannot", "R f() { return null; }"),
        line(Message.BAD_OUTPUT, "a BatchSink", "void f(Consumer<VectorSchemaRoot> out) {}"),
        line(Message.OUTPUT_NOT_LAST, "out receives", "void f(Consumer<R> out, int x) {}"),
        line(Message.NO_SCHEMA, "Add @SqlType", "void f(int x, BatchSink out) {}"),
        line(Message.NO_SCHEMA, "analyze", "void f(@InputTable R t, Consumer<Object[]> out) {}"),
        line(Message.NOT_COLUMNS, "says int", "void f(@SqlType(\"int\") BatchSink out) {}"),
        line(
            Message.VECTOR_VARARGS,
            "ListVector",
            "@SqlType(\"x int\") Stream<VectorSchemaRoot> f(IntVector... x) { return null; }"),
        line(Message.VECTORS_NEED_BATCHES, "BatchSink", "void f(IntVector x, Consumer<R> out) {}"),
        line(Message.NO_CONSTRUCTOR, "F", "class F { F(int x) {} void eval(Consumer<R> out) {} }"),
        new Bad(
            Message.SAME_TABLE_OVERLOAD,
            "takes (int)",
            "@ArrowUdtf static void f(int x, Consumer<R> out) {}\n@ArrowUdtf static List<R> f(int x) { return null; } // !"
                + ROW));
  }

  static List<Bad> parts() {
    return List.of(
        parameter(Message.BAD_TABLE, "Use a record", "", "@InputTable List<VectorSchemaRoot> t"),
        parameter(Message.UNMARKED_TABLE, "Mark it @InputTable", "", "Iterator<R> t"),
        parameter(Message.WHOLE_NEEDS_BATCH, "List<R>", "", "@InputTable(whole = true) R t"),
        parameter(
            Message.TOO_MANY_TABLES,
            "two",
            "@InputTable List<R> a, @InputTable List<R> b,",
            "@InputTable List<R> c"),
        parameter(
            Message.COGROUP_FORM,
            "b must take a group",
            "@InputTable List<R> a,",
            "@InputTable R b"),
        parameter(
            Message.COGROUP_PER_TASK,
            "Remove perTask",
            "@InputTable List<R> a,",
            "@InputTable(perTask = true) List<R> b"),
        parameter(Message.VECTOR_BESIDE_TABLE, "plain value", "@InputTable R t,", "IntVector x"),
        parameter(Message.VALUE_BESIDE_VECTOR, "@Const", "IntVector x,", "int y"),
        parameter(Message.MISPLACED_KEY, "needs a table", "", "@Key int key"),
        parameter(Message.MISPLACED_KEY, "once", "@InputTable R t, @Key int a,", "@Key int b"),
        parameter(Message.VIEW_NOT_ALLOWED, "Use String", "@InputTable R t,", "@Key Utf8View key"),
        parameter(Message.MISPLACED_ANNOTATION, "@Const", "", "@Const @InputTable R t"),
        member(
            Message.REPEATED_METHOD,
            "terminate",
            "void terminate() {}\nvoid terminate(Consumer<R> out) {}"),
        member(
            Message.OUTPUTS_DIFFER,
            "terminate emits com.acme.Functions.S",
            "void terminate(Consumer<S> out) {}"),
        member(Message.TERMINATE_PARAMETER, "n would have no value", "void terminate(int n) {}"),
        member(Message.ANALYZE_SHAPE, "static Analysis", "Analysis analyze() { return null; }"),
        member(
            Message.ANALYZE_PARAMETER,
            "Name it one of [t, n]",
            "static Analysis analyze(int m) { return null; }"),
        member(Message.ANALYZE_PARAMETER, SCHEMA, "static Analysis analyze(R t) { return null; }"));
  }

  static List<Bad> carried() {
    String table = "void f(@InputTable Carried<R> t, ";
    return List.of(
        line(
            Message.BAD_CARRIED_INPUT,
            "R is a record",
            "void f(@InputTable Carried<VectorSchemaRoot> t, Consumer<S> out) {}"),
        line(
            Message.BAD_CARRIED_INPUT,
            "Carried<?> cannot",
            "void f(@InputTable List<Carried<?>> t, Consumer<S> out) {}"),
        line(
            Message.BAD_CARRIED_OUTPUT,
            "Carried<?> to add none",
            table + "Consumer<Carried<Void>> out) {}"),
        line(Message.BAD_CARRIED_OUTPUT, "O is a record", table + "Consumer<Carried> out) {}"),
        line(Message.NO_SCHEMA, "Add @SqlType", table + "Consumer<Carried<Object[]>> out) {}"),
        line(
            Message.CARRIED_NEEDS_ONE_TABLE,
            "lateral join",
            "void f(int x, Consumer<Carried<S>> out) {}"),
        line(
            Message.CARRIED_NEEDS_ONE_TABLE,
            "one @InputTable",
            "void f(@InputTable List<Carried<R>> a, @InputTable List<R> b, Consumer<S> out) {}"),
        line(
            Message.NOTHING_TO_CARRY,
            "row.with(value)",
            "void f(@InputTable R t, Consumer<Carried<S>> out) {}"),
        line(Message.UNMARKED_TABLE, "@InputTable", "void f(Carried<R> t, Consumer<S> out) {}"),
        line(
            Message.VIEW_NOT_ALLOWED,
            "Use String",
            "void f(@InputTable Carried<V> t, Consumer<S> out) {} record V(Utf8View v) {}"),
        new Bad(
            Message.UNSUPPORTED_TYPE,
            "only for a whole row",
            "@ArrowUdf static int f(Carried<R> r) { return 0; } // !" + ROW),
        member(
            Message.OUTPUTS_DIFFER,
            "emits carried com.acme.Functions.R",
            "void terminate(Consumer<Carried<R>> out) {}"));
  }

  @ParameterizedTest
  @MethodSource({"wholes", "parts", "carried"})
  void isReported(Bad bad) {
    Compilations.assertError(bad.message(), bad.text(), bad.members());
  }

  @Test
  void unusualFunctionsCompileWithoutWarnings() {
    Compilations.assertCompiles(
        Compilations.compileMembers(
            """
            record Row(byte[] emitted, Kernel value, List<BigDecimal> out) {}
            record Kernel(int row) {}
            record R(int x) {}
            @ArrowUdtf static void names(int site, int allocator, int instance, int key, int call, Consumer<? super R> output) {}
            @ArrowUdtf ArrayList<R> onInstance(@InputTable Iterator<? extends Row> row, @Key List<String> table,
                @Const(shared = true) Pattern constants, @Default("1") int type) throws Exception { return null; }
            @ArrowUdtf static Iterable<? extends R> rest(@InputTable Row stored, String... position) { return null; }
            @ArrowUdtf static List<R> nullable(@Nullable Long a, byte @Nullable [] b, @Nullable LocalDate c, Row d) { return null; }
            @ArrowUdtf static void vectors(@SqlType("array<int>") FieldVector inputs, @SqlType("x int") BatchSink out) {}
            @ArrowUdtf static List<R> onlyArray(@Const String[] names) { return null; }
            @ArrowUdtf static Stream<? extends Carried<?>> kept(@InputTable List<? extends Carried<? extends R>> t) { return null; }
            @ArrowUdtf static void added(@InputTable Carried<Kernel> t, Consumer<? super Carried<R>> out) {}
            @ArrowUdf(name = "scalar_names") static int names(int x) { return x; }
            """));
  }
}
