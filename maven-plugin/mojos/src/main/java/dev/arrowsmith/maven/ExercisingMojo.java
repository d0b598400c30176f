package dev.arrowsmith.maven;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that calls each function on inputs of its own making. */
abstract class ExercisingMojo extends ForkingMojo {
  /** The SQL names of the functions to run. By default, all. */
  @Parameter(property = "functions")
  private List<String> functions = List.of();

  /** The SQL names of functions to leave out. */
  @Parameter(property = "excludes")
  private List<String> excludes = List.of();

  /**
   * Realistic arguments: per SQL name, a query with columns named after parameters or after the
   * columns of an input table. A constant parameter takes the first row's value.
   */
  @Parameter private Map<String, String> samples = Map.of();

  final Properties request() {
    Properties request = new Properties();
    request.setProperty("functions", String.join("\n", functions));
    request.setProperty("excludes", String.join("\n", excludes));
    samples.forEach(
        (function, query) ->
            request.setProperty("sample." + function, Objects.requireNonNullElse(query, "")));
    return request;
  }
}
