package dev.arrowsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import com.squareup.javapoet.AnnotationSpec;
import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.JavaFile;
import com.squareup.javapoet.TypeSpec;
import dev.arrowsmith.processor.diagnostic.CommonMessage;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.FunctionClass;
import dev.arrowsmith.processor.validation.FunctionClassValidator;
import dev.arrowsmith.processor.validation.FunctionNames;
import dev.arrowsmith.processor.writing.GeneratedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.Generated;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Writes the kernels, glue and descriptor of each class that has functions. */
@AutoService(Processor.class)
@SupportedOptions(Environment.SPARK_OPTION)
public final class FunctionProcessor extends FunctionAnnotationProcessor {
  private static final String GENERATED = "javax.annotation.processing.Generated";

  // Names, because elements do not outlive their round.
  private final Set<String> pending = new TreeSet<>();

  @Override
  void process(RoundEnvironment round) {
    for (Class<? extends Annotation> annotation : FunctionNames.ANNOTATIONS) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        pending.add(FunctionNames.owner(element).getQualifiedName().toString());
      }
    }
    FunctionClassValidator validator = new FunctionClassValidator(processingEnv);
    for (String name : List.copyOf(pending)) {
      TypeElement owner = processingEnv.getElementUtils().getTypeElement(name);
      Reporter reporter = new Reporter();
      boolean usable = Environment.check(processingEnv, owner, reporter);
      // Errors wait for the last round: another processor may yet add a type or a constructor.
      if ((usable && generate(validator, owner, reporter)) || round.processingOver()) {
        pending.remove(name);
        reporter.printTo(processingEnv.getMessager());
      }
      if (!usable) {
        break;
      }
    }
  }

  /** Returns whether the class is done with. */
  private boolean generate(FunctionClassValidator validator, TypeElement owner, Reporter reporter) {
    try {
      Optional<FunctionClass> model = validator.validate(owner, reporter);
      if (model.isPresent()) {
        write(model.get(), owner, reporter);
      }
      return model.isPresent();
    } catch (IOException | RuntimeException unexpected) {
      StringWriter trace = new StringWriter();
      unexpected.printStackTrace(new PrintWriter(trace));
      reporter.error(owner, CommonMessage.INTERNAL_ERROR, trace);
      return true;
    }
  }

  private void write(FunctionClass model, TypeElement owner, Reporter reporter) throws IOException {
    GeneratedFiles files = GeneratedFiles.of(model, generatedMark(owner));
    writeSource(model.arrowClass(), files.arrow(), owner, reporter);
    if (Environment.wantsSpark(processingEnv)) {
      writeSource(model.sparkClass(), files.spark(), owner, reporter);
      FileObject descriptor =
          processingEnv
              .getFiler()
              .createResource(StandardLocation.CLASS_OUTPUT, "", files.descriptor().path(), owner);
      try (OutputStream out = descriptor.openOutputStream()) {
        out.write(files.descriptor().text().getBytes(UTF_8));
      }
    }
  }

  private void writeSource(ClassName name, TypeSpec type, TypeElement owner, Reporter reporter)
      throws IOException {
    try {
      JavaFile.builder(name.packageName(), type.toBuilder().addOriginatingElement(owner).build())
          .build()
          .writeTo(processingEnv.getFiler());
    } catch (FilerException exists) {
      reporter.error(owner, CommonMessage.GENERATED_NAME_TAKEN, name, "this class or the other");
    }
  }

  /** The annotation's module is not readable from every named module. */
  private List<AnnotationSpec> generatedMark(TypeElement owner) {
    Elements elements = processingEnv.getElementUtils();
    ModuleElement module = elements.getModuleOf(owner);
    if (module != null
        && !module.isUnnamed()
        && elements.getTypeElement(module, GENERATED) == null) {
      return List.of();
    }
    return List.of(
        AnnotationSpec.builder(Generated.class)
            .addMember("value", "$S", getClass().getName())
            .build());
  }
}
