package dev.arrowsmith.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the descriptors that the processor writes, one per class with functions. */
public final class Descriptors {
  public static final String FOLDER = "META-INF/arrowsmith/";
  public static final String SUFFIX = ".properties";

  /** Every jar with functions has this file, by which a class loader finds the folder. */
  public static final String MARKER = FOLDER + "marker";

  /** Covers this format and what generated code calls in the runtime. */
  public static final String VERSION = "1";

  /** Starts the key of an entry class's Javadoc. */
  public static final String DOC = "doc.";

  private Descriptors() {}

  public static boolean isDescriptor(String path) {
    return path.startsWith(FOLDER) && path.endsWith(SUFFIX);
  }

  /** The user's class that the descriptor at {@code path} is about. */
  public static String sourceOf(String path) {
    return path.substring(FOLDER.length(), path.length() - SUFFIX.length());
  }

  /** The functions of a descriptor. Those of unknown kinds are left out, with a {@code warning}. */
  public static List<DescribedFunction> read(String path, InputStream in, Consumer<String> warning)
      throws IOException {
    Properties entries = new Properties();
    entries.load(new InputStreamReader(in, UTF_8));
    Object version = entries.remove("version");
    if (!VERSION.equals(version)) {
      throw new IllegalStateException(
          "%s has format %s, and this runtime reads format %s. Use the arrowsmith-runtime that it was built with, or a later one."
              .formatted(path, version, VERSION));
    }
    String source = sourceOf(path);
    List<DescribedFunction> functions = new ArrayList<>();
    for (String key : new TreeSet<>(entries.stringPropertyNames())) {
      String name = key.substring(key.indexOf('.') + 1);
      Optional<FunctionKind> kind =
          Stream.of(FunctionKind.values()).filter(each -> key.startsWith(each + ".")).findAny();
      if (kind.isPresent()) {
        List<String> classes = List.of(entries.getProperty(key).split(","));
        List<String> docs = classes.stream().map(c -> entries.getProperty(DOC + c, "")).toList();
        functions.add(new DescribedFunction(kind.get(), name, source, classes, docs));
      } else if (!key.startsWith(DOC)) {
        warning.accept(
            "Function %s of %s needs a later arrowsmith-runtime".formatted(name, source));
      }
    }
    return functions;
  }
}
