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
 *
 * @param java the {@code java} program of the compile's JDK, if that is not Maven's
 * @param output the source root that this goal owns
 * @param processorOutput where the compile's own processors write sources
 */
public record Generator(
    Optional<String> java,
    List<Path> sources,
    Charset encoding,
    List<Path> classPath,
    List<Path> processorPath,
    List<String> options,
    Path buildDirectory,
    Path output,
    Path processorOutput,
    Path classes) {

  public void generate(Log log) throws IOException {
    Path scratch = buildDirectory.resolve("arrowsmith/generate");
    Path fresh = Folders.emptied(scratch.resolve("sources"));
    Path resources = Folders.emptied(scratch.resolve("resources"));
    process(fresh, resources, log);
    log.info(new Outputs(this).replaceWith(fresh, resources));
  }

  private void process(Path fresh, Path resources, Log log) throws IOException {
    // Processing on the class path spares us working out the module path a second time.
    List<Path> inputs =
        sources.stream().filter(file -> !file.endsWith("module-info.java")).toList();
    if (inputs.isEmpty()) {
      return;
    }
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-proc:only", "-implicit:none", "-Xmaxerrs", "10000"));
    if (inputs.size() < sources.size()) {
      all.add("-Aarrowsmith.generatedAnnotation=false");
    }
    Processing processing =
        new Processing(
            files(inputs),
            encoding.name(),
            Map.of(
                StandardLocation.CLASS_PATH, files(classPath),
                StandardLocation.SOURCE_PATH, List.of(),
                StandardLocation.ANNOTATION_PROCESSOR_PATH, files(processorPath),
                StandardLocation.SOURCE_OUTPUT, List.of(fresh.toFile()),
                StandardLocation.CLASS_OUTPUT, List.of(resources.toFile())),
            all);
    Processing.Outcome outcome =
        java.isPresent()
            ? processing.runWith(java.get(), fresh.resolveSibling("exchange"))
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
