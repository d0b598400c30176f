package dev.arrowsmith.spark.internal.session;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.catalyst.Sessions;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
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
  /**
   * One function that has the name. A newer build from the same {@code source} replaces it.
   *
   * @param givesWay whether it cannot be called from here, and only explains that if it is alone
   */
  record Claim<T>(String source, Function1<Seq<Expression>, T> builder, BooleanSupplier givesWay) {
    Claim(String source, Function1<Seq<Expression>, T> builder) {
      this(source, builder, () -> false);
    }
  }

  private final String name;
  private final List<Claim<T>> claims;
  private final Function<SparkSession, Optional<Function1<Seq<Expression>, T>>> sessionFunction;
  private final Supplier<Optional<Claim<T>>> catalogFunction;

  /**
   * @param sessionFunction finds the builder that a session has as a temporary function
   * @param catalogFunction finds the catalog's function that the name would mean without ours
   */
  Claims(
      String name,
      List<Claim<T>> claims,
      Function<SparkSession, Optional<Function1<Seq<Expression>, T>>> sessionFunction,
      Supplier<Optional<Claim<T>>> catalogFunction) {
    this.name = name;
    this.claims = claims;
    this.sessionFunction = sessionFunction;
    this.catalogFunction = catalogFunction;
  }

  Claims<T> plus(Claim<T> claim) {
    Map<String, Claim<T>> bySource = new LinkedHashMap<>();
    claims.forEach(known -> bySource.put(known.source(), known));
    bySource.put(claim.source(), claim);
    return new Claims<>(name, List.copyOf(bySource.values()), sessionFunction, catalogFunction);
  }

  @Override
  public T apply(Seq<Expression> arguments) {
    // Spark 4.3 looks at extensions first, where earlier ones let a later udf.register win.
    Optional<Function1<Seq<Expression>, T>> later =
        Sessions.current().flatMap(sessionFunction).filter(builder -> builder != this);
    return later.orElseGet(() -> chosen().builder()).apply(arguments);
  }

  private Claim<T> chosen() {
    Settings.OnConflict onConflict = Settings.onConflict();
    List<Claim<T>> rivals = new ArrayList<>(claims);
    rivals.removeIf(claim -> claim.givesWay().getAsBoolean());
    if (rivals.isEmpty() || onConflict != Settings.OnConflict.REPLACE) {
      catalogFunction.get().ifPresent(claim -> rivals.add(0, claim));
    }
    if (rivals.size() <= 1) {
      return (rivals.isEmpty() ? claims : rivals).get(0);
    }
    return switch (onConflict) {
      case KEEP -> rivals.get(0);
      case REPLACE -> rivals.get(rivals.size() - 1);
      case ERROR ->
          throw Errors.analysis(
              "The function %s is defined by %s. Rename one, or set %s to keep (the first) or replace (the last)."
                  .formatted(
                      name,
                      rivals.stream().map(Claim::source).collect(joining(" and by ")),
                      Settings.ON_CONFLICT));
    };
  }
}
