package dev.arrowsmith.processor.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.FunctionModel;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Properties;

/** The resource that tells the runtime which functions a class has, without loading it. */
public final class Descriptor {
  /** The folder of descriptors in a jar. */
  public static final String FOLDER = "META-INF/arrowsmith/";

  /** Covers this format and what generated code calls in the runtime. */
  private static final String VERSION = "1";

  private final ClassName owner;
  private final Properties entries = new Properties();

  Descriptor(ClassName owner) {
    this.owner = owner;
    entries.setProperty("version", VERSION);
  }

  /** Adds an overload, whose {@code entry} class the runtime loads at the first call. */
  void add(String kind, FunctionModel function, ClassName entry) {
    entries.merge(kind + "." + function.sqlName(), entry.reflectionName(), (a, b) -> a + "," + b);
    if (!function.doc().isEmpty()) {
      entries.setProperty("doc." + entry.reflectionName(), function.doc());
    }
  }

  public String path() {
    return FOLDER + owner.reflectionName() + ".properties";
  }

  /** The file's text: sorted, and without the date that {@link Properties#store} adds. */
  public String text() throws IOException {
    StringWriter stored = new StringWriter();
    entries.store(stored, null);
    return stored
        .toString()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(joining("\n", "", "\n"));
  }
}
