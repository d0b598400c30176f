package dev.arrowsmith.tools;

import dev.arrowsmith.runtime.FunctionException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
    return functionFailure(thrown)
        .map(
            failure ->
                failure.getCause() == null ? failure.getMessage() : failure.getCause().toString())
        .orElseGet(
            () ->
                thrown instanceof AnalysisException refused
                    ? refused.getSimpleMessage()
                    : root(thrown).toString());
  }

  /** The failure of a user's function among the causes of {@code thrown}. */
  public static Optional<Throwable> functionFailure(Throwable thrown) {
    return causes(thrown).filter(FunctionException.class::isInstance).findFirst();
  }

  private static Throwable root(Throwable thrown) {
    return causes(thrown).reduce(thrown, (outer, inner) -> inner);
  }

  private static Stream<Throwable> causes(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(100);
  }
}
