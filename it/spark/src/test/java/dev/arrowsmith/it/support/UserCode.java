package dev.arrowsmith.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Builds a user's jar from source text, with the packaged processor. */
public final class UserCode {
  private UserCode() {}

  /** Compiles {@code sources}, given by class name, into a jar of its own below {@code parent}. */
  public static Path jar(Path parent, Map<String, String> sources) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      Path root = Files.createTempDirectory(parent, "user");
      Path classes = Files.createDirectory(root.resolve("classes"));
      List<Path> paths = new ArrayList<>();
      for (Map.Entry<String, String> source : sources.entrySet()) {
        paths.add(Files.writeString(root.resolve(source.getKey() + ".java"), source.getValue()));
      }
      DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
      List<String> options =
          List.of(
              "-d",
              classes.toString(),
              "-s",
              root.toString(),
              "--release",
              "17",
              "-processorpath",
              System.getProperty("java.class.path"),
              "-processor",
              "dev.arrowsmith.processor.FunctionProcessor,dev.arrowsmith.processor.IndexProcessor");
      boolean compiled =
          javac
              .getTask(
                  null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(paths))
              .call();
      assertThat(compiled).as("%s", diagnostics.getDiagnostics()).isTrue();
      Path jar = root.resolve(root.getFileName() + ".jar");
      int status =
          java.util.spi.ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
      assertThat(status).isZero();
      return jar;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
