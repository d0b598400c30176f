package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A superclass is a class file if it is a library's, or if an incremental build left it alone. */
class CompiledSuperclassTest {
  private static final String BASE =
      """
      package com.acme;
      import java.util.List;
      import org.jspecify.annotations.Nullable;
      public class Base {
        public long count;
        public void add(@Nullable String text, String plain, List<@Nullable String> list) {}
        public void add(String text, @Nullable byte[] bytes, @Nullable String[] texts, @Nullable Long... rest) {}
        public void merge(Base other) {}
        public @Nullable Long result() { return count; }
      }
      """;

  @Test
  void givesTheSameKernelsAsItsSource(@TempDir Path folder) throws IOException {
    String classPath = System.getProperty("java.class.path");
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Path base = Files.writeString(folder.resolve("Base.java"), BASE);
    String[] arguments = {
      "-g", "-proc:none", "-cp", classPath, "-d", classes.toString(), base.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    List<File> withBase =
        Stream.of((classes + File.pathSeparator + classPath).split(File.pathSeparator))
            .map(File::new)
            .toList();

    JavaFileObject tally =
        Compilations.file("class Functions { @ArrowUdaf static class Tally extends Base {} }");
    Compilation fromClass = Compilations.compiler().withClasspath(withBase).compile(tally);
    Compilation fromSource =
        Compilations.compiler()
            .compile(tally, JavaFileObjects.forSourceString("com.acme.Base", BASE));
    assertThat(
            Compilations.generated(
                Compilations.assertCompiles(fromClass), "Functions_TallyArrow.java"))
        .contains("Parameter.of(\"text\", \"text\", ValueType.STRING).nullable()")
        .isEqualTo(Compilations.generated(fromSource, "Functions_TallyArrow.java"));
  }
}
