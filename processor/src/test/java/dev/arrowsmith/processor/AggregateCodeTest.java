package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import org.junit.jupiter.api.Test;

/** Unusual aggregates give generated code that compiles without a warning. */
class AggregateCodeTest {
  private static final String AWKWARD_NAMES =
      """
      @ArrowUdaf static class State {
        int state, other, cause, com, in, kernel;
        private final int load = 1;
        void add(int state, long rows, String row, @Const int site, @Const Pattern kernel, int... cause) {}
        void add(@Nullable Utf8View com, @Const @Nullable BigDecimal readers, @Nullable LocalDate kept) {}
        void add(Float8Vector allocator, @Const List<String> arguments, BufferAllocator a) {}
        private void add(Object helper) {}
        void merge(State other) throws Exception {}
        Map<String, List<Instant>> result() throws Exception { return Map.of(); }
        @ArrowUdf static int twice(int v) { return v * 2; }
        @ArrowUdaf static byte[] first(byte[][] value, @Default("1") int[] rows) { return value[0]; }
      }
      @ArrowUdaf static class Accumulator {
        void add() {}
        void merge(Object other) {}
        @SqlType("decimal(5,2)") BigDecimal result() { return BigDecimal.ONE; }
      }
      """;

  @Test
  void namesNeverCollide() {
    Compilations.assertCompiles(Compilations.compileMembers(AWKWARD_NAMES));
  }

  @Test
  void containersAndInheritedMembers() {
    Compilations.assertCompiles(
        Compilations.compileMembers(
            """
            record Pair<A>(A a, Set<List<A>> b) {}
            abstract static class Base<T, S> {
              protected TreeMap<String, T> byName;
              public void add(long value) {}
              void merge(S other) {}
              T result() { return null; }
            }
            @ArrowUdaf static class Agg extends Base<Double, Agg> {
              ArrayList<int[][]> grids;
              HashMap<Pair<Long>, SortedSet<String>> index;
              private List<String>[] buckets;
              private final LinkedHashSet<Period> periods = new LinkedHashSet<>();
              static Random ignored;
              transient Random alsoIgnored;
              @Override public void add(long value) {}
            }
            @ArrowUdaf static int count(List<? extends List<BigDecimal>> values) { return 0; }
            @ArrowUdaf static int count(List<String>[] values, @Const Pattern only) { return 0; }
            @ArrowUdaf(name = "count") static int countVectors(
                @SqlType("struct<x:int>") FieldVector values, BufferAllocator allocator) { return 0; }
            """));
  }

  @Test
  void kernelsNeedNoSpark() {
    Compilation compilation =
        Compilations.compileMembers(AWKWARD_NAMES, "-Aarrowsmith.spark=false");
    assertThat(
            Compilations.generated(
                Compilations.assertCompiles(compilation), "com/acme/Functions_StateArrow.java"))
        .contains("class StateAccumulator")
        .doesNotContain("spark");
  }
}
