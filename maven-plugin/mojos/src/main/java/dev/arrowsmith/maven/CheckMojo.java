package dev.arrowsmith.maven;

import java.io.IOException;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Runs each function on edge values in every mode, at several batch sizes and merge orders, and
 * fails where answers differ.
 */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class CheckMojo extends ExercisingMojo {
  /** Skips this goal. */
  @Parameter(property = "arrowsmith.check.skip", defaultValue = "false")
  private boolean skipCheck;

  /** How long one function's check may take. */
  @Parameter(property = "timeoutSeconds", defaultValue = "120")
  private int timeoutSeconds;

  @Override
  void run() throws IOException, MojoExecutionException {
    if (skipCheck) {
      getLog().info("Skipped");
    } else {
      exercise("check", Map.of("timeoutSeconds", timeoutSeconds));
    }
  }
}
