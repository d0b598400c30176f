package dev.arrowsmith.maven;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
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

  final void exercise(String tool, Map<String, ?> settings)
      throws IOException, MojoExecutionException {
    // A goal named on the command line passes over the other modules of a build.
    if (!Files.exists(classes().resolve("META-INF/arrowsmith/marker"))
        && dependency("arrowsmith-runtime").isEmpty()) {
      getLog().info("Skipped: this module does not depend on arrowsmith-runtime");
      return;
    }
    Map<String, Object> request = new HashMap<>(settings);
    request.putAll(Map.of("functions", functions, "excludes", excludes));
    samples.forEach((name, query) -> request.put("sample." + name, requireNonNullElse(query, "")));
    fork(tool, request);
  }
}
