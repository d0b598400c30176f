package dev.arrowsmith.tools.describe;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Spells the Python values that fit SQL types, and keeps track of the imports that they need. */
final class PythonTypes {
  /**
   * Names that no function may hide, whether or not a hint uses them. The list must not grow, as
   * that would rename users' functions.
   */
  static final Set<String> NAMES =
      Set.of("bool", "int", "float", "str", "bytes", "date", "datetime", "timedelta");

  private final Map<String, Set<String>> imports = new TreeMap<>();

  String imported(String module, String name) {
    imports.computeIfAbsent(module, first -> new TreeSet<>()).add(name);
    return name;
  }

  List<String> importedNames() {
    return imports.values().stream().flatMap(Set::stream).toList();
  }

  /** The standard library's imports, then PySpark's. */
  String imports() {
    return imports(false) + "\n" + imports(true);
  }

  private String imports(boolean ofSpark) {
    return imports.entrySet().stream()
        .filter(module -> module.getKey().startsWith("pyspark") == ofSpark)
        .map(
            from ->
                "from %s import %s\n".formatted(from.getKey(), String.join(", ", from.getValue())))
        .collect(joining());
  }

  String of(ValueType type) {
    String qualified = type.kind().pythonType;
    String name = simpleName(qualified);
    if (!name.equals(qualified)) {
      imported(qualified.substring(0, qualified.lastIndexOf('.')), name);
    }
    return switch (type.kind().storage) {
      case ARRAY -> "%s[%s | None]".formatted(name, of(type.member(0)));
      case MAP -> "%s[%s, %s | None]".formatted(name, of(type.member(0)), of(type.member(1)));
      default -> name;
    };
  }

  private static String simpleName(String qualified) {
    return qualified.substring(qualified.lastIndexOf('.') + 1);
  }
}
