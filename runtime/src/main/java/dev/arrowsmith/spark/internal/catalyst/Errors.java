package dev.arrowsmith.spark.internal.catalyst;

import java.util.Map;
import org.apache.spark.QueryContext;
import org.apache.spark.sql.AnalysisException;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Raises the errors that users see at analysis. */
public final class Errors {
  private Errors() {}

  /** Throws an {@link AnalysisException}. Write {@code throw Errors.analysis(...)}. */
  public static RuntimeException analysis(String message) {
    return analysis(message, null);
  }

  public static RuntimeException analysis(String message, @Nullable Throwable cause) {
    return Scala.raise(
        new AnalysisException(
            message,
            Option.empty(),
            Option.empty(),
            Option.apply(cause),
            // PySpark needs an error class, and this one's template is the bare message.
            Option.apply("USER_RAISED_EXCEPTION"),
            Scala.map(Map.of("errorMessage", message)),
            new QueryContext[0]));
  }
}
