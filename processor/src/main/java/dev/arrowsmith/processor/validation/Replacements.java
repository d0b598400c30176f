package dev.arrowsmith.processor.validation;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.List;
import java.util.Map;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Says what to use in place of a Java type that has no SQL type. */
final class Replacements {
  /** Supertypes and their replacements. The first match counts. */
  private static final List<Map.Entry<String, String>> BY_SUPERTYPE =
      List.of(
          Map.entry("java.sql.Date", "java.time.LocalDate"),
          Map.entry("java.util.Date", "java.time.Instant"),
          Map.entry("java.util.Calendar", "java.time.Instant"),
          Map.entry("java.lang.CharSequence", "String, or Utf8View for a parameter"),
          Map.entry("java.lang.Character", "String"),
          Map.entry(
              "org.apache.spark.unsafe.types.VariantVal", "org.apache.spark.types.variant.Variant"),
          Map.entry("java.nio.ByteBuffer", "byte[]"),
          Map.entry("java.util.Map", "the interface java.util.Map"),
          Map.entry(
              "java.lang.Iterable", "the interface java.util.List, Set or Collection, or an array"),
          Map.entry("scala.collection.Map", "java.util.Map"),
          Map.entry("scala.collection.Iterable", "java.util.List, or an array"),
          Map.entry(
              TableOutputs.CARRIED,
              "its value's type; Carried is only for a whole row that a table function takes or emits"),
          Map.entry("org.apache.spark.sql.Row", "a record"));

  private static final String TIMES =
      Kind.leaves()
          .filter(kind -> kind.time != null)
          .map(kind -> kind.javaClass().getSimpleName())
          .collect(joining(", "));

  private Replacements() {}

  static String suggest(TypeMirror type, Context context) {
    if (type.getKind() == TypeKind.CHAR) {
      return "Use String.";
    } else if (Context.className(type).equals("java.lang.Object")) {
      return "To take any type, declare a type variable, as in <T> T first(List<T> items).";
    }
    return BY_SUPERTYPE.stream()
        .filter(entry -> context.isA(type, entry.getKey()))
        .map(entry -> "Use " + entry.getValue() + ".")
        .findFirst()
        .orElse(
            "Use a primitive, String, an enum, byte[], BigDecimal, "
                + TIMES
                + ", UUID, or an array, List, Set, Map, Optional, record or bean with public getters of these. For any other class, list converters in @SqlConverters. To"
                + " build an object from a constant argument, mark the parameter @Const.");
  }
}
