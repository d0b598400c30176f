package dev.arrowsmith.maven.generate;

import dev.arrowsmith.maven.BuildFailure;
import dev.arrowsmith.maven.Folders;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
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
   * @param output the source root that this goal owns
   * @param processorOutput where the compile's own processors write sources
   */
  public record Request(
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
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new BuildFailure("Maven runs on a JRE, which has no compiler. Set JAVA_HOME to a JDK.");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, request.encoding())) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, request.classPath());
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      files.setLocationFromPaths(
          StandardLocation.ANNOTATION_PROCESSOR_PATH, request.processorPath());
      files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(sources));
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(resources));
      javac
          .getTask(
              null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(inputs))
          .call();
    }
    report(diagnostics.getDiagnostics());
  }

  private void report(List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    List<String> errors = new ArrayList<>();
    boolean fatal = false;
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        errors.add(describe(diagnostic));
        fatal |= !isUnresolvedName(diagnostic);
      } else if (diagnostic.getCode().equals("compiler.warn.proc.messager")) {
        log.warn(describe(diagnostic));
      }
    }
    if (fatal) {
      throw new BuildFailure("Compilation failure\n" + String.join("\n", errors));
    }
  }

  /** A later plugin may yet supply the name. If none does, the compile reports it. */
  private static boolean isUnresolvedName(Diagnostic<?> diagnostic) {
    return diagnostic
        .getCode()
        .matches("compiler\\.err\\.(cant\\.resolve.*|doesnt\\.exist|static\\.imp\\.only.*)");
  }

  /** In the compiler plugin's form, which editors turn into links. */
  private static String describe(Diagnostic<? extends JavaFileObject> diagnostic) {
    String message = diagnostic.getMessage(Locale.ROOT);
    JavaFileObject source = diagnostic.getSource();
    return source == null
        ? message
        : source.getName()
            + ":["
            + diagnostic.getLineNumber()
            + ","
            + diagnostic.getColumnNumber()
            + "] "
            + message;
  }
}
