package dev.arrowsmith.processor.diagnostic;

import java.lang.annotation.Annotation;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** Collects errors, each once, so that they can be dropped if a later round mends them. */
public final class Reporter {
  private final Set<Problem> problems = new LinkedHashSet<>();
  private int count;

  private record Problem(Element element, String annotation, String text) {}

  public void error(Element element, Message message, Object... arguments) {
    add(new Problem(element, "", message.format(arguments)));
  }

  /** Points at an annotation of {@code element}. */
  public void error(
      Element element,
      Class<? extends Annotation> annotation,
      Message message,
      Object... arguments) {
    add(new Problem(element, annotation.getSimpleName(), message.format(arguments)));
  }

  /** Reports an error, and gives the result of a step that has failed. */
  public <T> Optional<T> fail(Element element, Message message, Object... arguments) {
    error(element, message, arguments);
    return Optional.empty();
  }

  private void add(Problem problem) {
    problems.add(problem);
    count++;
  }

  /** Grows with every report, so that a validator can tell whether a step had errors. */
  public int count() {
    return count;
  }

  public void printTo(Messager messager) {
    for (Problem problem : problems) {
      AnnotationMirror annotation =
          problem.element().getAnnotationMirrors().stream()
              .filter(
                  mirror ->
                      mirror
                          .getAnnotationType()
                          .asElement()
                          .getSimpleName()
                          .contentEquals(problem.annotation()))
              .findFirst()
              .orElse(null);
      messager.printMessage(Diagnostic.Kind.ERROR, problem.text(), problem.element(), annotation);
    }
  }
}
