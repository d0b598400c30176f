package dev.arrowsmith.maven.generate;

import dev.arrowsmith.maven.support.BuildFailure;
import dev.arrowsmith.maven.support.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.StandardLocation;
import org.apache.maven.plugin.logging.Log;

/**
 * Runs the processor over all sources, ahead of the compile.
 *
 * <p>Each run starts from nothing, in a scratch folder, so no earlier build can change its result.
 */
public final class Generator {
  private final Log log;

  /**
   * What to process, and where the results go.
   *
   * @param java the {@code java} program of the compile's JDK, if that is not Maven's
   * @param output the source root that this goal owns
   * @param processorOutput where the compile's own processors write sources
   */
  public record Request(
      Optional<String> java,
      List<Path> sources,
      Charset encoding,
      List<Path> classPath,
      List<Path> processorPath,
      List<String> options,
      Path buildDirectory,
      Path output,
      Path processorOutput,
      Path classes) {}

  public Generator(Log log) {
    this.log = log;
  }

  public void generate(Request request) throws IOException {
    Path scratch = request.buildDirectory().resolve("arrowsmith/generate");
    Path sources = Folders.emptied(scratch.resolve("sources"));
    Path resources = Folders.emptied(scratch.resolve("resources"));
    process(request, sources, resources);
    log.info(new Outputs(request).replaceWith(sources, resources));
  }

  private void process(Request request, Path sources, Path resources) throws IOException {
    // Processing on the class path spares us working out the module path a second time.
    List<Path> inputs =
        request.sources().stream().filter(file -> !file.endsWith("module-info.java")).toList();
    if (inputs.isEmpty()) {
      return;
    }
    List<String> options = new ArrayList<>(request.options());
    options.addAll(List.of("-proc:only", "-implicit:none", "-Xmaxerrs", "10000"));
    if (inputs.size() < request.sources().size()) {
      options.add("-Aarrowsmith.generatedAnnotation=false");
    }
    Processing processing =
        new Processing(
            files(inputs),
            request.encoding().name(),
            Map.of(
                StandardLocation.CLASS_PATH, files(request.classPath()),
                StandardLocation.SOURCE_PATH, List.of(),
                StandardLocation.ANNOTATION_PROCESSOR_PATH, files(request.processorPath()),
                StandardLocation.SOURCE_OUTPUT, List.of(sources.toFile()),
                StandardLocation.CLASS_OUTPUT, List.of(resources.toFile())),
            options);
    Processing.Outcome outcome =
        request.java().isPresent()
            ? processing.runWith(request.java().get(), sources.resolveSibling("exchange"))
            : processing.run();
    outcome.warnings().forEach(log::warn);
    if (!outcome.errors().isEmpty()) {
      throw new BuildFailure("Compilation failure\n" + String.join("\n", outcome.errors()));
    }
  }

  private static List<File> files(List<Path> paths) {
    return paths.stream().map(Path::toFile).toList();
  }
}
