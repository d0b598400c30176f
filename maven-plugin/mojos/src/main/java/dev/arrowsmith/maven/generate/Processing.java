package dev.arrowsmith.maven.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.maven.support.BuildFailure;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One run of javac. It uses nothing of Maven, so that another JDK can make it. */
record Processing(
    List<File> sources,
    String encoding,
    Map<StandardLocation, List<File>> locations,
    List<String> options)
    implements Serializable {

  /** What javac said. The errors are left out if a later plugin may yet mend them all. */
  record Outcome(List<String> warnings, List<String> errors) implements Serializable {}

  /** Takes the file of the request, and replaces it with the outcome. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    write(read(file, Processing.class).run(), file);
    // A processor may have left threads behind.
    System.exit(0);
  }

  /** Runs under the program {@code java}, and keeps what passes to and from it in {@code file}. */
  Outcome runWith(String java, Path file) throws IOException {
    write(this, file);
    URI plugin =
        URI.create(getClass().getProtectionDomain().getCodeSource().getLocation().toString());
    Process process =
        new ProcessBuilder(
                java, "-cp", Path.of(plugin).toString(), getClass().getName(), file.toString())
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new BuildFailure(
            "The processor could not run under %s, which must be of a JDK from 17 on:\n%s"
                .formatted(java, output));
      }
      return read(file, Outcome.class);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while the processor ran");
    } finally {
      process.destroyForcibly();
    }
  }

  Outcome run() throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new BuildFailure("This Java is a JRE, which has no compiler. Set JAVA_HOME to a JDK.");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> all = new ArrayList<>(options);
    if (options.contains("--enable-preview")) {
      all.addAll(List.of("-source", Integer.toString(Runtime.version().feature())));
    }
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, Charset.forName(encoding))) {
      for (Map.Entry<StandardLocation, List<File>> location : locations.entrySet()) {
        files.setLocation(location.getKey(), location.getValue());
      }
      javac
          .getTask(null, files, diagnostics, all, null, files.getJavaFileObjectsFromFiles(sources))
          .call();
    }
    return outcome(diagnostics.getDiagnostics());
  }

  private static Outcome outcome(List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    List<String> warnings = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    boolean fatal = false;
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        errors.add(describe(diagnostic));
        fatal |= !isUnresolvedName(diagnostic);
      } else if (diagnostic.getCode().equals("compiler.warn.proc.messager")) {
        warnings.add(describe(diagnostic));
      }
    }
    return new Outcome(warnings, fatal ? errors : List.of());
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
        : "%s:[%s,%s] %s"
            .formatted(
                source.getName(),
                diagnostic.getLineNumber(),
                diagnostic.getColumnNumber(),
                message);
  }

  private static void write(Serializable message, Path file) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(message);
    }
  }

  private static <T> T read(Path file, Class<T> type) throws IOException {
    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException foreign) {
      throw new IOException(file + " holds no " + type.getSimpleName(), foreign);
    }
  }
}
