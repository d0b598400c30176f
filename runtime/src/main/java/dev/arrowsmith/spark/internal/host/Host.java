package dev.arrowsmith.spark.internal.host;

import dev.arrowsmith.spark.internal.catalyst.Errors;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tells whether this Spark has everything that we call, before a query finds out that it has not.
 */
public final class Host {
  private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Host.class);

  private static final AtomicBoolean STARTED = new AtomicBoolean();

  /** Checked when first needed, so that a session that makes no call does not wait for it. */
  private static final class Checked {
    static final Optional<String> MISSING =
        LinkCheck.firstMissing(
            "dev/arrowsmith/spark/ArrowsmithExtensions", "dev/arrowsmith/spark/spi/Glue");

    static {
      MISSING.ifPresent(
          missing ->
              LOG.warn(
                  "This Spark lacks {}. Arrowsmith's scalar functions run as plain UDFs, and its other functions cannot run.",
                  missing));
    }
  }

  private Host() {}

  /** Starts the check beside the session's start-up. It loads many of Spark's classes. */
  public static void checkAhead() {
    if (!STARTED.getAndSet(true)) {
      Thread checker = new Thread(Host::isSupported, "arrowsmith-link-check");
      checker.setDaemon(true);
      checker.start();
    }
  }

  public static boolean isSupported() {
    return Checked.MISSING.isEmpty();
  }

  /** Fails for a function that has no plain form to fall back on. */
  public static void require(String function) {
    if (!isSupported()) {
      throw Errors.analysis(
          "Function %s cannot run, because this Spark lacks %s. Use Apache Spark 4.0 to 4.3, or a later arrowsmith-runtime."
              .formatted(function, Checked.MISSING.orElseThrow()));
    }
  }
}
