package dev.arrowsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import dev.arrowsmith.processor.diagnostic.CommonMessage;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.validation.FunctionNames;
import dev.arrowsmith.processor.writing.Descriptor;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/**
 * Looks across classes: it refuses a SQL name that is used twice, and marks the output as having
 * descriptors.
 *
 * <p>The index is the folder of descriptors itself, so neither a partial compile nor merging jars
 * can lose an entry. The marker only lets a class loader find that folder in any jar.
 */
@AutoService(Processor.class)
@SupportedOptions(Environment.SPARK_OPTION)
public final class IndexProcessor extends FunctionAnnotationProcessor {
  private final Map<String, Use> firstUses = new HashMap<>();

  private record Use(String owner, Class<? extends Annotation> kind) {}

  @Override
  void process(RoundEnvironment round) {
    Reporter reporter = new Reporter();
    for (Class<? extends Annotation> kind : FunctionNames.ANNOTATIONS) {
      for (Element element : round.getElementsAnnotatedWith(kind)) {
        String name = FunctionNames.of(element, kind);
        Use use = new Use(FunctionNames.owner(element).getQualifiedName().toString(), kind);
        Use first = firstUses.putIfAbsent(name, use);
        if (first != null && !first.equals(use)) {
          reporter.error(element, CommonMessage.DUPLICATE_FUNCTION, name, first.owner());
        }
      }
    }
    reporter.printTo(processingEnv.getMessager());
    if (round.processingOver() && !firstUses.isEmpty() && Environment.wantsSpark(processingEnv)) {
      writeMarker();
    }
  }

  private void writeMarker() {
    try (OutputStream out =
        processingEnv
            .getFiler()
            .createResource(StandardLocation.CLASS_OUTPUT, "", Descriptor.FOLDER + "marker")
            .openOutputStream()) {
      out.write("This folder holds Arrowsmith's function descriptors.\n".getBytes(UTF_8));
    } catch (IOException failure) {
      processingEnv
          .getMessager()
          .printMessage(Diagnostic.Kind.ERROR, CommonMessage.INTERNAL_ERROR.format(failure));
    }
  }
}
