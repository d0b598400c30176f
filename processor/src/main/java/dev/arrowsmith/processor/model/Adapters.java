package dev.arrowsmith.processor.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Names the {@code UDFn} classes of a scalar function, one per number of arguments. */
public final class Adapters {
  /** Spark's interfaces end at {@code UDF22}. */
  private static final int MOST_ARGUMENTS = 22;

  private Adapters() {}

  /** Class names and their arities. The longest declared form has the plain name. */
  public static Map<String, Integer> of(String memberName, List<ScalarFunction> overloads) {
    List<Arity> arities = overloads.stream().map(ScalarFunction::arity).toList();
    int longest = arities.stream().mapToInt(Arity::declared).max().orElseThrow();
    boolean variadic = arities.stream().anyMatch(Arity::variadic);
    String name = Names.capitalized(memberName);
    Map<String, Integer> adapters = new LinkedHashMap<>();
    if (longest <= MOST_ARGUMENTS) {
      adapters.put(name, longest);
    }
    IntStream.rangeClosed(0, MOST_ARGUMENTS)
        .filter(count -> count != longest || variadic)
        .filter(count -> arities.stream().anyMatch(arity -> arity.accepts(count)))
        .forEach(count -> adapters.put(name + count, count));
    return adapters;
  }
}
