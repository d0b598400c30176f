package dev.arrowsmith.spark.internal.session;

import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.host.AddedBuilds;
import java.util.ArrayList;
import java.util.List;

/**
 * A function as a descriptor lists it. Its classes are loaded at the first call.
 *
 * @param source the user's class
 * @param docs the Javadoc of each of {@code entryNames}
 */
public record DescribedFunction(
    String kind,
    String name,
    String source,
    List<String> entryNames,
    List<String> docs,
    ClassLoader loader) {

  /** The generated entry class of each overload. */
  public List<Class<?>> entryClasses() {
    List<Class<?>> classes = new ArrayList<>();
    for (String entryName : entryNames) {
      try {
        classes.add(Class.forName(entryName, true, loader));
      } catch (ClassNotFoundException | LinkageError missing) {
        throw Errors.analysis(
            "Function %s of %s cannot be loaded: %s. Rebuild its jar, and do not relocate it or Arrow."
                .formatted(name, source, missing),
            missing);
      }
    }
    classes.forEach(AddedBuilds::requireOwn);
    return classes;
  }
}
