package dev.arrowsmith.runtime.internal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the member of the user's that threw. Generated code catches around several at once, such as
 * an aggregate's {@code add} and its constructor, and released jars cannot be made to tell which.
 */
public final class Culprit {
  private static final Pattern GENERATED = Pattern.compile("([^$]+)(?:Arrow|Spark)(?:\\$.*)?");
  private static final Pattern RUNTIME =
      Pattern.compile("dev\\.arrowsmith\\.(?:runtime\\.spi|spark)\\..*");
  private static final Pattern LIBRARY =
      Pattern.compile("(?:java|org\\.apache|dev\\.arrowsmith\\.runtime)\\..*");

  private Culprit() {}

  /** What the code generated for {@code function}, a class or a method, called last. */
  public static Optional<String> of(Throwable thrown, String function) {
    StackTraceElement[] frames = thrown.getStackTrace();
    String flat = function.replace('$', '_') + ".";
    // Beyond the runtime there may be another function, which is reading this one's output.
    for (int i = 0;
        i < frames.length && !RUNTIME.matcher(frames[i].getClassName()).matches();
        i++) {
      Matcher generated = GENERATED.matcher(frames[i].getClassName());
      if (generated.matches() && flat.startsWith(generated.group(1) + ".")) {
        return i == 0 || LIBRARY.matcher(frames[i - 1].getClassName()).matches()
            ? Optional.empty()
            : Optional.of(frames[i - 1].getClassName() + "." + frames[i - 1].getMethodName());
      }
    }
    return Optional.empty();
  }
}
