package dev.arrowsmith.tools;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;

/** The settings that a goal hands to its tool. */
public record ToolRequest(Properties settings) {
  public static ToolRequest read(Path file) throws IOException {
    Properties settings = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      settings.load(in);
    }
    return new ToolRequest(settings);
  }

  public String text(String name) {
    return settings.getProperty(name, "");
  }

  public List<String> list(String name) {
    return text(name).lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }

  public int positive(String name) {
    int value = Integer.parseInt(text(name));
    if (value < 1) {
      throw new ToolFailure(name + " is " + value + ". It must be at least 1.");
    }
    return value;
  }

  /** The user's query for realistic arguments of {@code function}. */
  public Optional<String> sample(String function) {
    return Optional.ofNullable(settings.getProperty("sample." + function));
  }

  /** The overloads to run. A name that no function has is a mistake, not an empty choice. */
  public List<Overload> select(List<Overload> all) {
    List<String> wanted = list("functions");
    List<String> excluded = list("excludes");
    Set<String> unknown = new TreeSet<>(wanted);
    unknown.addAll(excluded);
    settings.stringPropertyNames().stream()
        .filter(key -> key.startsWith("sample."))
        .forEach(key -> unknown.add(key.substring("sample.".length())));
    List<String> known = all.stream().map(Overload::name).distinct().toList();
    known.forEach(unknown::remove);
    if (!unknown.isEmpty()) {
      throw new ToolFailure(
          "No function is named %s. The SQL names are %s.".formatted(unknown, known));
    }
    if (all.isEmpty()) {
      throw new ToolFailure("The project has no functions. Is the generate goal in its build?");
    }
    List<Overload> chosen =
        all.stream()
            .filter(overload -> wanted.isEmpty() || wanted.contains(overload.name()))
            .filter(overload -> !excluded.contains(overload.name()))
            .toList();
    if (chosen.isEmpty()) {
      throw new ToolFailure("excludes leaves no function to run. Shorten it, or skip the goal.");
    }
    return chosen;
  }
}
