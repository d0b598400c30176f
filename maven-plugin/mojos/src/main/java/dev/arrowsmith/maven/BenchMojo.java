package dev.arrowsmith.maven;

import java.io.IOException;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Times each function beside the same method as a plain UDF. */
@Mojo(name = "bench", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class BenchMojo extends ExercisingMojo {
  /** The rows of each function's input. */
  @Parameter(property = "rows", defaultValue = "2000000")
  private int rows;

  /** The timed runs of each query, after its warm-up. The median counts. */
  @Parameter(property = "runs", defaultValue = "5")
  private int runs;

  @Override
  void run() throws IOException, MojoExecutionException {
    exercise("bench", Map.of("rows", rows, "runs", runs));
  }
}
