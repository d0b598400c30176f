package dev.arrowsmith.maven.generate;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.maven.support.Folders;
import dev.arrowsmith.processor.FunctionProcessor;
import dev.arrowsmith.runtime.internal.Descriptors;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Makes the build directory hold exactly what the processor just wrote. Unchanged files are left
 * untouched, so that the compiler plugin has nothing to redo.
 */
final class Outputs {
  private static final String COMPILER_RECORD =
      "maven-status/maven-compiler-plugin/compile/default-compile/createdFiles.lst";

  private final Generator generator;
  private int written;

  Outputs(Generator generator) {
    this.generator = generator;
  }

  /** Returns a line for the log. */
  String replaceWith(Path freshSources, Path freshResources) throws IOException {
    takeOverFromCompile();
    List<Path> sources = generatedUnder(freshSources);
    for (Path removed : mirror(freshSources, sources, generator.output())) {
      deleteClassesOf(removed);
    }
    Path descriptors = freshResources.resolve(Descriptors.FOLDER);
    Path installed = generator.classes().resolve(Descriptors.FOLDER);
    for (Path removed : mirror(descriptors, Folders.files(descriptors), installed)) {
      // The class still has its annotations if the compiler plugin does not clean up.
      String owner = removed.toString().replaceFirst("\\.properties$", "");
      deleteClassesOf(Path.of(owner.replaceFirst("\\$.*", "").replace('.', '/')));
    }
    return "Generated " + sources.size() + " classes; " + written + " files changed";
  }

  /** Removes what the processor wrote when an earlier compile ran it. */
  private void takeOverFromCompile() throws IOException {
    for (Path source : generatedUnder(generator.processorOutput())) {
      Files.delete(generator.processorOutput().resolve(source));
      deleteClassesOf(source);
    }
    // The compiler plugin deletes the files in this list before it compiles.
    Path record = generator.buildDirectory().resolve(COMPILER_RECORD);
    if (Files.exists(record)) {
      List<String> lines = Files.readAllLines(record, StandardCharsets.ISO_8859_1);
      if (lines.removeIf(line -> line.replace('\\', '/').startsWith(Descriptors.FOLDER))) {
        Files.write(record, lines, StandardCharsets.ISO_8859_1);
      }
    }
  }

  /** Leaves only {@code files} of {@code from} in {@code to}, and returns what it removed. */
  private List<Path> mirror(Path from, List<Path> files, Path to) throws IOException {
    List<Path> removed = new ArrayList<>(Folders.files(to));
    removed.removeAll(new HashSet<>(files));
    for (Path file : removed) {
      Files.delete(to.resolve(file));
    }
    for (Path file : files) {
      Path target = to.resolve(file);
      if (!Files.exists(target) || Files.mismatch(from.resolve(file), target) >= 0) {
        Files.createDirectories(target.getParent());
        Files.copy(from.resolve(file), target, StandardCopyOption.REPLACE_EXISTING);
        written++;
        if (file.toString().endsWith(".java")) {
          deleteClassesOf(file);
        }
      }
    }
    written += removed.size();
    return removed;
  }

  /** Deletes a source's class and its nested classes, of which a new version may have fewer. */
  private void deleteClassesOf(Path source) throws IOException {
    Path folder = requireNonNull(generator.classes().resolve(source).getParent());
    String name = source.getFileName().toString().replaceFirst("\\.java$", "");
    Folders.deleteMatches(folder, name + "{,$*}.class");
  }

  /** Our sources, among those of other processors. */
  private List<Path> generatedUnder(Path root) throws IOException {
    List<Path> ours = new ArrayList<>();
    for (Path file : Folders.files(root)) {
      try (BufferedReader text =
          Files.newBufferedReader(root.resolve(file), StandardCharsets.ISO_8859_1)) {
        if (("// " + FunctionProcessor.HEADER).equals(text.readLine())) {
          ours.add(file);
        }
      }
    }
    return ours;
  }
}
