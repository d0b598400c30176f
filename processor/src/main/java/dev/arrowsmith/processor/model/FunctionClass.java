package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A user's class and its functions, from which one pair of classes is generated. */
public record FunctionClass(ClassName owner, List<FunctionModel> functions) {
  public ClassName arrowClass() {
    return generated("Arrow");
  }

  public ClassName sparkClass() {
    return generated("Spark");
  }

  private ClassName generated(String suffix) {
    return ClassName.get(owner.packageName(), String.join("_", owner.simpleNames()) + suffix);
  }

  /** The functions of one kind, in source order. */
  public <T extends FunctionModel> List<T> functions(Class<T> kind) {
    return functions.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The functions of one kind, grouped by SQL name, in source order. */
  public <T extends FunctionModel> List<List<T>> overloads(Class<T> kind) {
    return List.copyOf(
        functions(kind).stream()
            .collect(
                Collectors.groupingBy(
                    FunctionModel::sqlName, LinkedHashMap::new, Collectors.toList()))
            .values());
  }

  /**
   * For each function, the name of its public generated methods. That is its Java name, unless
   * several SQL functions share it; those get their SQL names in camel case.
   */
  public Function<FunctionModel, String> memberNames() {
    Map<String, Set<String>> sqlNames = new HashMap<>();
    for (FunctionModel function : functions) {
      sqlNames
          .computeIfAbsent(function.javaName(), name -> new HashSet<>())
          .add(function.sqlName());
    }
    return function ->
        sqlNames.getOrDefault(function.javaName(), Set.of()).size() > 1
            ? NameAllocator.toJavaIdentifier(Names.camelCase(function.sqlName()))
            : function.javaName();
  }
}
