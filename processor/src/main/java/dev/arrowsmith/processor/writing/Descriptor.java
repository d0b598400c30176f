package dev.arrowsmith.processor.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.Header;
import dev.arrowsmith.runtime.internal.Descriptors;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Properties;

/** The resource that tells the runtime which functions a class has, without loading it. */
public final class Descriptor {

  private final ClassName owner;
  private final Properties entries = new Properties();

  Descriptor(ClassName owner) {
    this.owner = owner;
    entries.setProperty("version", Descriptors.VERSION);
  }

  /** Adds an overload, whose {@code entry} class the runtime loads at the first call. */
  void add(Header function, ClassName entry) {
    entries.merge(
        function.kind() + "." + function.sqlName(), entry.reflectionName(), (a, b) -> a + "," + b);
    if (!function.doc().isEmpty()) {
      entries.setProperty(Descriptors.DOC + entry.reflectionName(), function.doc());
    }
  }

  public String path() {
    return Descriptors.FOLDER + owner.reflectionName() + Descriptors.SUFFIX;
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
