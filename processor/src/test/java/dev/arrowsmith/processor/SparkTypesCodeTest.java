package dev.arrowsmith.processor;

import dev.arrowsmith.processor.diagnostic.Message;
import org.junit.jupiter.api.Test;

/** Variants, times of day and untyped vectors, wherever they can stand and where they cannot. */
class SparkTypesCodeTest {
  private static String qualified(String members) {
    return members.replace("Variant", "org.apache.spark.types.variant.Variant");
  }

  @Test
  void theirCodeCompilesWithoutWarnings() {
    Compilations.assertCompiles(
        Compilations.compileMembers(
            qualified(
                """
                record Both(Variant v, Map<LocalTime, Variant[]> m, Optional<Variant> o) {}
                @ArrowUdf static Both both(@Nullable Both both, @Const Variant c, Variant... more) { return both; }
                @ArrowUdtf static Stream<Both> rows(@Key LocalTime key, @InputTable List<Both> all) { return all.stream(); }
                @ArrowUdaf static class Kept {
                  Map<LocalTime, Variant> all = new HashMap<>();
                  void add(LocalTime time, Variant value) {}
                  void merge(Kept other) {}
                  Variant result() { return null; }
                }
                @ArrowUdf static void first(@Out FieldVector out, FieldVector a, ValueVector b, FieldVector... more) {}
                @ArrowUdf void set(ValueVector a, @Const int n, @Out ValueVector out) {}
                @ArrowUdaf static int whole(FieldVector a) { return 0; }
                @ArrowUdaf static class Fed {
                  void add(FieldVector a) {}
                  void merge(Fed other) {}
                  int result() { return 0; }
                }
                @ArrowUdtf static void emits(FieldVector a, @SqlType("v variant, t time") BatchSink out) {}
                """)));
  }

  @Test
  void aVariantIsNoKey() {
    Compilations.assertError(
        Message.BAD_MAP_KEY,
        "or a Variant",
        qualified("@ArrowUdf static int f(\nMap<Variant, Long> m // !\n) { return 0; }"));
  }

  @Test
  void anUntypedResultNeedsAnUntypedArgument() {
    Compilations.assertError(
        Message.VECTOR_NEEDS_TYPE,
        "Add @SqlType",
        "@ArrowUdf static void f(IntVector a,\n@Out FieldVector out // !\n) {}");
  }
}
