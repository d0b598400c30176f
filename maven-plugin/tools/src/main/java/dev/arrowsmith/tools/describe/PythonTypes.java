package dev.arrowsmith.tools.describe;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Spells the Python values that fit SQL types, and keeps track of the imports that they need. */
final class PythonTypes {
  /** Names that annotations use, and which no function may therefore hide. */
  static final Set<String> NAMES =
      Set.of("bool", "int", "float", "str", "bytes", "date", "datetime", "timedelta");

  private final Map<String, Set<String>> imports = new TreeMap<>();

  String imported(String module, String name) {
    imports.computeIfAbsent(module, first -> new TreeSet<>()).add(name);
    return name;
  }

  /** The standard library's imports, then PySpark's. */
  String imports() {
    return imports(false) + "\n" + imports(true);
  }

  private String imports(boolean ofSpark) {
    return imports.entrySet().stream()
        .filter(module -> module.getKey().startsWith("pyspark") == ofSpark)
        .map(
            module ->
                "from "
                    + module.getKey()
                    + " import "
                    + String.join(", ", module.getValue())
                    + "\n")
        .collect(joining());
  }

  String of(ValueType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "bool";
      case TINYINT, SMALLINT, INT, BIGINT -> "int";
      case FLOAT, DOUBLE -> "float";
      case STRING, LARGE_STRING -> "str";
      case BINARY, LARGE_BINARY -> "bytes";
      case DECIMAL -> imported("decimal", "Decimal");
      case DATE -> imported("datetime", "date");
      case TIMESTAMP, TIMESTAMP_NTZ -> imported("datetime", "datetime");
      case DAY_TIME_INTERVAL -> imported("datetime", "timedelta");
      // Python has no value for a number of months.
      case YEAR_MONTH_INTERVAL -> imported("pyspark.sql", "Column");
      case ARRAY -> imported("collections.abc", "Sequence") + "[" + of(type.member(0)) + " | None]";
      case MAP ->
          "%s[%s, %s | None]"
              .formatted(
                  imported("collections.abc", "Mapping"), of(type.member(0)), of(type.member(1)));
      case STRUCT -> imported("pyspark.sql", "Row");
    };
  }
}
