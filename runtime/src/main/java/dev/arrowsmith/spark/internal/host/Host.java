package dev.arrowsmith.spark.internal.host;

import dev.arrowsmith.spark.internal.catalyst.Errors;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;

/** Tells what this Spark is, and whether it has all that we use, before a query finds out. */
public final class Host {
  private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Host.class);

  private static final AtomicBoolean STARTED = new AtomicBoolean();

  /** Checked when first needed, so that a session that makes no call does not wait for it. */
  private static final class Checked {
    static final Optional<String> MISSING = LinkCheck.missing(LinkCheck::read).stream().findFirst();

    static {
      MISSING.ifPresent(
          missing ->
              LOG.warn(
                  "This Spark lacks {}. Arrowsmith's scalar functions run as plain UDFs, and its other functions cannot run.",
                  missing));
    }
  }

  private Host() {}

  /** Starts the check beside the session's start-up. It reads many of Spark's class files. */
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

  /** Whether Apache DataFusion Comet executes the plans of the running query. */
  public static boolean runsComet() {
    SQLConf conf = SQLConf.get();
    return conf.getConfString("spark.sql.extensions", "")
            .contains("org.apache.comet.CometSparkSessionExtensions")
        && Stream.of("spark.comet.enabled", "spark.comet.exec.enabled")
            .allMatch(key -> Boolean.parseBoolean(conf.getConfString(key, "true").strip()));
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
