package dev.arrowsmith.maven;

import dev.arrowsmith.maven.support.BuildFailure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Runs SQL in an embedded Spark that has the project's functions, and prints the result. */
@Mojo(name = "sql", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class SqlMojo extends ForkingMojo {
  /** The statements to run, separated by semicolons. */
  @Parameter(property = "query")
  private @Nullable String query;

  /** A UTF-8 file of statements, in place of {@code query}. */
  @Parameter(property = "queryFile")
  private @Nullable String queryFile;

  /** Files to query as views, each as {@code name=path}: Parquet, ORC, JSON, CSV or TSV. */
  @Parameter(property = "tables")
  private List<String> tables = List.of();

  /** The most rows to print of each result. */
  @Parameter(property = "maxRows", defaultValue = "100")
  private int maxRows;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  @Override
  void run() throws IOException, MojoExecutionException {
    List<MavenProject> modules = session.getProjects();
    if (execution.getSource() == MojoExecution.Source.CLI
        && !project.equals(modules.get(modules.size() - 1))) {
      getLog().info("Skipped: the query runs in the last module of the build");
      return;
    }
    fork("sql", Map.of("query", statements(), "tables", tables, "maxRows", maxRows));
  }

  private String statements() throws IOException {
    if (query != null && queryFile == null) {
      return query;
    }
    if (queryFile == null || query != null) {
      throw new BuildFailure("Give either -Dquery=\"SELECT ...\" or -DqueryFile=path.");
    }
    Path file = Path.of(session.getExecutionRootDirectory()).resolve(queryFile);
    if (!Files.isRegularFile(file)) {
      throw new BuildFailure("queryFile " + file + " does not exist.");
    }
    try {
      // Editors on Windows start a file with a byte order mark.
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException notUtf8) {
      throw new BuildFailure("queryFile " + file + " is not UTF-8 text. Save it as UTF-8.");
    }
  }
}
