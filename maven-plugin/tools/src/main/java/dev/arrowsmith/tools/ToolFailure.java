package dev.arrowsmith.tools;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;

import dev.arrowsmith.runtime.FunctionException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;

/** A result that fails the build. Its message is all that the user sees. */
public final class ToolFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ToolFailure(String message) {
    super(message);
  }

  public ToolFailure(String message, Throwable cause) {
    super(message, cause);
  }

  /** What went wrong, without the layers that Spark wraps around a function's exception. */
  public static String explain(Throwable thrown) {
    return loadingFailure(thrown)
        .map(
            error -> error + (error.getCause() == null ? "" : ", caused by " + getRootCause(error)))
        .or(() -> functionFailure(thrown).map(ToolFailure::whatWasThrown))
        .orElseGet(
            () ->
                thrown instanceof AnalysisException refused
                    ? refused.getSimpleMessage()
                    : getRootCause(thrown).toString());
  }

  /** The failure of a user's function among the causes of {@code thrown}. */
  public static Optional<Throwable> functionFailure(Throwable thrown) {
    return causes(thrown).filter(FunctionException.class::isInstance).findFirst();
  }

  /** The class that is missing, does not fit or cannot be initialized, if that is a cause. */
  public static Optional<Throwable> loadingFailure(Throwable thrown) {
    return causes(thrown).filter(LinkageError.class::isInstance).findFirst();
  }

  private static String whatWasThrown(Throwable failure) {
    return failure.getCause() == null
        ? String.valueOf(failure.getMessage())
        : failure.getCause().toString();
  }

  private static Stream<Throwable> causes(Throwable thrown) {
    return ExceptionUtils.getThrowableList(thrown).stream();
  }
}
