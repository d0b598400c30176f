package dev.arrowsmith.processor.validation;

import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.VariableElement;

/** Tells whether a method's body tests a parameter for null. */
@FunctionalInterface
public interface NullComparisons {
  boolean isComparedWithNull(VariableElement parameter);

  /** Reads bodies with javac's tree API. Under another compiler it finds nothing. */
  static NullComparisons of(ProcessingEnvironment environment) {
    try {
      return new TreeNullComparisons(environment);
    } catch (IllegalArgumentException | NoClassDefFoundError notJavac) {
      return parameter -> false;
    }
  }
}
