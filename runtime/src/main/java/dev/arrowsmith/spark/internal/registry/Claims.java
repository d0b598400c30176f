package dev.arrowsmith.spark.internal.registry;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.catalyst.Sessions;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.classic.SparkSession;
import scala.Function1;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractFunction1;

/**
 * The registry's builder for a name that we define. It holds everyone who has that name, so that a
 * clash troubles only the calls of that name, and the setting that settles it can change.
 *
 * @param <T> what the registry builds: an expression or a plan
 */
final class Claims<T> extends AbstractFunction1<Seq<Expression>, T> {
  /** One function that has the name. A newer build from the same {@code source} replaces it. */
  record Claim<T>(String source, Function1<Seq<Expression>, T> builder) {}

  private final String name;
  private final List<Claim<T>> claims;
  private final Function<SparkSession, Optional<Function1<Seq<Expression>, T>>> sessionFunction;

  /** {@code sessionFunction} finds the builder that a session has as a temporary function. */
  Claims(
      String name,
      List<Claim<T>> claims,
      Function<SparkSession, Optional<Function1<Seq<Expression>, T>>> sessionFunction) {
    this.name = name;
    this.claims = claims;
    this.sessionFunction = sessionFunction;
  }

  Claims<T> plus(Claim<T> claim) {
    Map<String, Claim<T>> bySource = new LinkedHashMap<>();
    claims.forEach(known -> bySource.put(known.source(), known));
    bySource.put(claim.source(), claim);
    return new Claims<>(name, List.copyOf(bySource.values()), sessionFunction);
  }

  @Override
  public T apply(Seq<Expression> arguments) {
    // Spark 4.3 looks at extensions first, where earlier ones let a later udf.register win.
    Optional<Function1<Seq<Expression>, T>> later =
        Sessions.current().flatMap(sessionFunction).filter(builder -> builder != this);
    return later.orElseGet(() -> chosen().builder()).apply(arguments);
  }

  private Claim<T> chosen() {
    if (claims.size() == 1) {
      return claims.get(0);
    }
    return switch (Settings.onConflict()) {
      case KEEP -> claims.get(0);
      case REPLACE -> claims.get(claims.size() - 1);
      case ERROR ->
          throw Errors.analysis(
              "The function %s is defined by %s. Rename one, or set %s to keep (the first) or replace (the last)."
                  .formatted(
                      name,
                      claims.stream().map(Claim::source).collect(joining(" and by ")),
                      Settings.ON_CONFLICT));
    };
  }
}
