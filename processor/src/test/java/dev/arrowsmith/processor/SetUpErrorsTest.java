package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.arrowsmith.processor.diagnostic.Message;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;

/** A build that cannot work gets one error that says what it lacks. */
class SetUpErrorsTest {
  static final Set<Message> CODES =
      Set.of(
          Message.SPARK_MISSING,
          Message.DEPENDENCY_MISSING,
          Message.JAVA_TOO_OLD,
          Message.RUNTIME_TOO_OLD,
          Message.BAD_OPTION,
          Message.UNRESOLVED_TYPE,
          Message.INTERNAL_ERROR);

  private static final JavaFileObject SOURCE =
      JavaFileObjects.forSourceString(
          "com.acme.Functions",
          "package com.acme; class Functions { @dev.arrowsmith.ArrowUdf static int f(int x) { return x; } }");

  private static Compilation compileWithout(String jarName, String... options) {
    List<File> classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(File::new)
            .filter(file -> !file.getName().startsWith(jarName))
            .toList();
    return Compilations.compiler(options).withClasspath(classPath).compile(SOURCE);
  }

  private static List<String> errors(Compilation compilation) {
    return compilation.errors().stream().map(error -> error.getMessage(Locale.ROOT)).toList();
  }

  @Test
  void withoutSparkTheErrorNamesTheOption() {
    assertThat(errors(compileWithout("spark-")))
        .singleElement()
        .asString()
        .contains("[SPARK_MISSING]", "-Aarrowsmith.spark=false");
  }

  @Test
  void theOptionWritesKernelsAlone() {
    Compilation compilation =
        Compilations.assertCompiles(compileWithout("spark-", "-Aarrowsmith.spark=False"));
    assertThat(compilation.generatedSourceFiles())
        .singleElement()
        .matches(file -> file.getName().endsWith("FunctionsArrow.java"));
  }

  @Test
  void withoutArrowTheErrorNamesIt() {
    assertThat(errors(compileWithout("arrow-vector")))
        .singleElement()
        .asString()
        .contains("[DEPENDENCY_MISSING]", "arrow-vector");
  }

  @Test
  void anOldReleaseIsRefused() {
    assertThat(errors(Compilations.compiler("--release", "11").compile(SOURCE)))
        .singleElement()
        .asString()
        .contains("[JAVA_TOO_OLD]", "maven.compiler.release");
  }

  @Test
  void aRuntimeOlderThanTheProcessorIsRefused() {
    List<File> classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(File::new)
            .filter(
                file -> !file.getPath().matches(".*(runtime.target.classes|arrowsmith-runtime.*)"))
            .toList();
    JavaFileObject oldRuntime =
        JavaFileObjects.forSourceString(
            "dev.arrowsmith.runtime.Utf8View", "package dev.arrowsmith.runtime; class Utf8View {}");
    assertThat(errors(Compilations.compiler().withClasspath(classPath).compile(SOURCE, oldRuntime)))
        .singleElement()
        .asString()
        .contains("[RUNTIME_TOO_OLD]", "one version");
  }

  @Test
  void anUnknownOptionValueIsRefused() {
    assertThat(errors(Compilations.compiler("-Aarrowsmith.spark=no").compile(SOURCE)))
        .singleElement()
        .asString()
        .contains("[BAD_OPTION]", "true or false");
  }

  @Test
  void aTypeThatNeverAppearsIsReported() {
    assertThat(
            errors(Compilations.compileMembers("@ArrowUdf static int f(Missing m) { return 1; }")))
        .anyMatch(error -> error.startsWith("[UNRESOLVED_TYPE] The type Missing"));
  }

  @Test
  void aTypeThatAnotherProcessorWritesIsWaitedFor() {
    Processor late =
        new AbstractProcessor() {
          private boolean written;

          @Override
          public Set<String> getSupportedAnnotationTypes() {
            return Set.of("*");
          }

          @Override
          public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latest();
          }

          @Override
          public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!written) {
              written = true;
              try (Writer out =
                  processingEnv.getFiler().createSourceFile("com.acme.Late").openWriter()) {
                out.write("package com.acme; record Late(int x) {}");
              } catch (IOException failure) {
                throw new UncheckedIOException(failure);
              }
            }
            return false;
          }
        };
    Compilation compilation =
        Compilations.compiler()
            .withProcessors(new FunctionProcessor(), late)
            .compile(
                Compilations.file(
                    "class Functions { @ArrowUdf static int f(Late l) { return 1; } }"));
    assertThat(
            Compilations.generated(Compilations.assertCompiles(compilation), "FunctionsArrow.java"))
        .contains("new Late(");
  }

  @Test
  void aFailureOfOursIsAnErrorOnTheClass() {

    Compilation compilation =
        Compilations.compiler()
            .withProcessors(new DescriptorThief(), new FunctionProcessor())
            .compile(SOURCE);
    assertThat(errors(compilation))
        .singleElement()
        .asString()
        .contains("[INTERNAL_ERROR]", "FilerException");
  }

  @SupportedAnnotationTypes("dev.arrowsmith.ArrowUdf")
  private static final class DescriptorThief extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      try {
        if (!annotations.isEmpty()) {
          processingEnv
              .getFiler()
              .createResource(
                  StandardLocation.CLASS_OUTPUT,
                  "",
                  "META-INF/arrowsmith/com.acme.Functions.properties")
              .openWriter()
              .close();
        }
        return false;
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
