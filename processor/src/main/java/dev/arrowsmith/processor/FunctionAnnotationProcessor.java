package dev.arrowsmith.processor;

import dev.arrowsmith.processor.validation.FunctionNames;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** A processor that sees the three function annotations, and leaves them for others to see too. */
abstract class FunctionAnnotationProcessor extends AbstractProcessor {
  abstract void process(RoundEnvironment round);

  @Override
  public final boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    process(round);
    return false;
  }

  @Override
  public final Set<String> getSupportedAnnotationTypes() {
    return FunctionNames.ANNOTATIONS.stream().map(Class::getName).collect(Collectors.toSet());
  }

  @Override
  public final SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }
}
