package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.JavaFileObjects;
import dev.arrowsmith.processor.diagnostic.Message;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * The rules on a class, its fields and what it inherits are the same for every kind of function.
 */
class FunctionClassesTest {
  private static final String SUM =
      "abstract static class Sum { void add(int v) {} void merge(Object other) {} int result() { return 0; } }\n";

  @Test
  void aFieldThatCanKeepAViewIsRefused() {
    Compilations.assertError(
        Message.VIEW_IN_FIELD,
        "Use String",
        SUM
            + """
        record Row(Utf8View text) {}
        static class Holder { Utf8View text; }
        static class Last<T> { private T last; }
        static class Scalar {
          Utf8View previous; // !
          final Utf8View[] window = new Utf8View[2]; // !
          final Map<String, List<? extends Utf8View>> seen = new HashMap<>(); // !
          final Holder holder = new Holder(); // !
          @ArrowUdf int f(Utf8View text) { return 0; }
        }
        static class Static {
          static Utf8View previous; // !
          @ArrowUdf static int g(Utf8View text) { return 0; }
        }
        @ArrowUdtf static class Table {
          Row previous; // !
          @SqlType("n int") Stream<Object[]> eval(@InputTable Row row) { return null; }
        }
        @ArrowUdaf static class Aggregate extends Sum {
          transient Utf8View previous; // !
        }
        static class Inherits extends Last<Utf8View> { // !
          @ArrowUdf int h(Utf8View text) { return 0; }
        }""");
  }

  @Test
  void constantViewsAndCodeThatTakesViewsAreAccepted() {
    Compilations.assertCompiles(
        Compilations.compileMembers(
            """
        static final Set<Utf8View> STOP = Set.of(Utf8View.of("a"));
        final Utf8View own = Utf8View.of("b");
        Predicate<Utf8View> test = STOP::contains;
        static class Tree<T> { Tree<List<T>> left; Tree<Set<T>> right; }
        Tree<String> tree;
        @ArrowUdf boolean f(Utf8View text) { return test.test(text); }
        record Row(Utf8View text) { @ArrowUdf static int g(Row row) { return 0; } }"""));
  }

  @Test
  void aSuperclassWithHiddenStateIsRefusedThoughJavacDoesNotShowIt() {
    String members =
        """
        interface Parts { default void add(int v) {} default void merge(Object other) {} default int result() { return 0; } }
        static class Counts extends TreeMap<String, Long> {}
        static class Packed implements java.io.Serializable {
          transient long[] keys;
          private void writeObject(java.io.ObjectOutputStream out) {}
        }
        @ArrowUdaf static class A extends DoubleSummaryStatistics implements Parts {}
        @ArrowUdaf static class B extends Counts implements Parts {}
        @ArrowUdaf static class C extends Packed implements Parts {}
        @ArrowUdaf static class D extends java.util.concurrent.atomic.LongAdder implements Parts {}
        @ArrowUdaf static class Stored extends LongSummaryStatistics implements Parts {
          byte[] toBytes() { return null; }
          static Stored fromBytes(byte[] bytes) { return null; }
        }
        @ArrowUdaf static class Stateless extends AbstractMap<String, Long> implements Parts {
          @Override public Set<Entry<String, Long>> entrySet() { return Set.of(); }
        }""";
    assertThat(Compilations.compileMembers(members, "--release", "17", "-Xlint:-serial").errors())
        .map(error -> error.getMessage(Locale.ROOT).split(",", 2)[0])
        .map(text -> text.replace("[" + Message.HIDDEN_STATE + "] ", ""))
        .containsExactly(
            "A extends java.util.DoubleSummaryStatistics",
            "B extends java.util.TreeMap",
            "C extends com.acme.Functions.Packed",
            "D extends java.util.concurrent.atomic.Striped64");
  }

  @Test
  void aTypeVariableMayStandAnywhereInAnInheritedMethod() {
    Compilations.assertCompiles(
        Compilations.compileMembers(
            """
        record Row(long id) {}
        record Box<T>(T value) {}
        static class Adds<T, V, C, B> {
          void add(T value) {}
          void add(List<? extends T> list, T[] array, Map<String, T> map, Box<T> box, @Nullable T maybe, @Const T constant) {}
          void add(V vector, @Const C built) {}
          @SafeVarargs final void add(String first, T... rest) {}
          void merge(Adds<T, V, C, B> other) {}
          List<T> result() { return null; }
          B toBytes() { return null; }
        }
        static class Middle<U> extends Adds<U, BigIntVector, Pattern, byte[]> {}
        @ArrowUdaf static class Agg extends Middle<Integer> { static Agg fromBytes(byte[] bytes) { return null; } }

        interface Values<T, R> { default Stream<R> eval(T value, @Const T constant) { return null; } }
        @ArrowUdtf static class OnValues implements Values<Long, Row> {}
        abstract static class Unwritten<R, K, S> { abstract void eval(Iterator<R> rows, K key, S out); }
        static class Groups<R, K, S> extends Unwritten<R, K, S> {
          @Override void eval(@InputTable Iterator<R> rows, @Key K key, S out) {}
          void terminate(@Key K key, Consumer<? super R> out) {}
        }
        @ArrowUdtf static class OnGroups extends Groups<Row, Long, Consumer<Row>> {}
        static class Rows<R, T, O> { O eval(@InputTable R row, T limit) { return null; } }
        @ArrowUdtf static class OnRows extends Rows<Box<String>, Double, List<Row>> {}
        static class Vectors<V, S> { void eval(V vector, @SqlType("n int") S out) {} }
        @ArrowUdtf static class OnVectors extends Vectors<IntVector, BatchSink> {}"""));
  }

  @Test
  void aTableClassMayBeInTheUnnamedPackageAndBeNamedAsAKeyword() {
    String source =
        """
        @dev.arrowsmith.ArrowUdtf class %s {
          record Row(int n) {}
          java.util.List<Row> eval(int n) { return null; }
        }""";
    Compilations.assertCompiles(
        Compilations.compiler()
            .compile(
                JavaFileObjects.forSourceString("Upto", source.formatted("Upto")),
                JavaFileObjects.forSourceString("Switch", source.formatted("Switch"))));
  }

  @Test
  void aMissingGenericClassIsNoInternalError() {
    String members =
        """
        record Row(int n) {}
        @ArrowUdf static int f(List<Missing<Row>> rows) { return 0; }
        @ArrowUdtf static List<Row> g(@InputTable Missing<Row> rows) { return null; }
        @ArrowUdaf static class Agg {
          void add(Missing<Row> row) {}
          void merge(Agg other) {}
          int result() { return 0; }
        }""";
    assertThat(Compilations.compileMembers(members).errors())
        .map(error -> error.getMessage(Locale.ROOT))
        .filteredOn(text -> text.startsWith("["))
        .hasSize(3)
        .allMatch(text -> text.startsWith("[UNRESOLVED_TYPE]"));
  }

  @Test
  void aFactoryOnATypeThatHasNoneIsRefused() {
    Compilations.assertError(
        Message.CONST_FACTORY,
        "none named nope",
        SUM
            + """
        record Row(int n) {}
        @ArrowUdf static int f(@Const(factory = "nope") int n) { return n; } // !
        @ArrowUdf static int g(@Const(factory = "nope") String... all) { return 0; } // !
        @ArrowUdf static int h(@Const(factory = "nope") String text) { return 0; } // !
        @ArrowUdaf static int i(int[] all, @Const(factory = "nope") byte[] bytes) { return 0; } // !
        @ArrowUdtf static List<Row> j(@Const(factory = "nope") double x) { return null; } // !""");
  }
}
