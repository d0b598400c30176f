package dev.arrowsmith.runtime;

import dev.arrowsmith.runtime.internal.ErrorForm;
import org.jspecify.annotations.Nullable;

/** A failure in a function's own code, or in converting one of its values. */
public final class FunctionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String functionName;
  private final String methodName;

  /** Creates a failure whose message is the two names followed by {@code problem}. */
  public FunctionException(
      String functionName, String methodName, String problem, @Nullable Throwable cause) {
    super("Function " + functionName + " (" + methodName + ") " + problem, cause);
    this.functionName = functionName;
    this.methodName = methodName;
  }

  private Object writeReplace() {
    return ErrorForm.portable(this);
  }

  /** The function's SQL name. */
  public String functionName() {
    return functionName;
  }

  /** The Java method, qualified by its class. */
  public String methodName() {
    return methodName;
  }
}
