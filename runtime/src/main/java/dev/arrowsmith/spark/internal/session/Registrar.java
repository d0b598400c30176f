package dev.arrowsmith.spark.internal.session;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Sessions;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.function.WatchHaving;
import dev.arrowsmith.spark.internal.session.Claims.Claim;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistryBase;
import org.apache.spark.sql.catalyst.analysis.SimpleFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.SimpleTableFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry$;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.immutable.Seq;

/**
 * Adds functions to one of a session's two registries, without replacing any.
 *
 * @param <T> what the registry builds: an expression or a plan
 */
final class Registrar<T> {
  private final Function<SparkSession, FunctionRegistryBase<T>> registryOf;
  private final FunctionRegistryBase<T> registry;
  private final FunctionRegistryBase<T> builtIns;
  private final @Nullable FunctionRegistryBase<T> atStart;
  private final FunctionIdentifier anyBuiltIn;
  private final CatalogFunctions.Lookup<T> inCatalog;

  /** {@code atStart} holds Spark's and other extensions' functions, if we run as an extension. */
  private Registrar(
      SparkSession session,
      Function<SparkSession, FunctionRegistryBase<T>> registryOf,
      CatalogFunctions.Lookup<T> inCatalog,
      FunctionRegistryBase<T> builtIns,
      @Nullable FunctionRegistryBase<T> atStart) {
    this.registryOf = registryOf;
    this.registry = registryOf.apply(session);
    this.inCatalog = inCatalog;
    this.builtIns = builtIns;
    this.atStart = atStart;
    this.anyBuiltIn = builtIns.listFunction().head();
  }

  static Registrar<Expression> ofExpressions(SparkSession session, boolean asExtension) {
    SimpleFunctionRegistry builtIns = FunctionRegistry$.MODULE$.builtin();
    return new Registrar<>(
        session,
        s -> s.sessionState().functionRegistry(),
        SessionCatalog::lookupFunction,
        builtIns,
        asExtension ? session.extensions().registerFunctions(builtIns.clone()) : null);
  }

  static Registrar<LogicalPlan> ofTables(SparkSession session, boolean asExtension) {
    SimpleTableFunctionRegistry builtIns = TableFunctionRegistry$.MODULE$.builtin();
    return new Registrar<>(
        session,
        s -> s.sessionState().tableFunctionRegistry(),
        SessionCatalog::lookupTableFunction,
        builtIns,
        asExtension ? session.extensions().registerTableFunctions(builtIns.clone()) : null);
  }

  /**
   * Registers {@code builder} under the name, and for the class, that {@code info} gives. It leaves
   * the name to any other function while it {@code givesWay}.
   */
  void add(FunctionInfo info, Function<List<Expression>, T> builder, BooleanSupplier givesWay) {
    String name = info.getName();
    FunctionIdentifier builtInId =
        new FunctionIdentifier(name, anyBuiltIn.database(), anyBuiltIn.catalog());
    FunctionIdentifier sessionId = sessionId(name);
    FunctionIdentifier taken =
        Stream.of(sessionId, builtInId).filter(registry::functionExists).findFirst().orElse(null);
    // Whatever else has the name already hides the catalog's function, by Spark's own rules.
    Claims<T> claims =
        new Claims<>(
            name,
            List.of(),
            sessionFunction(registryOf, sessionId),
            taken == null ? catalogFunction(info, inCatalog) : Optional::empty);
    if (taken != null) {
      Function1<Seq<Expression>, T> existing = registry.lookupFunctionBuilder(taken).get();
      if (existing instanceof Claims<T> ours) {
        claims = ours;
      } else if (atStart != null && !holds(atStart, taken, existing)) {
        // The user registered this name after the session began, which is a wish to replace ours.
        return;
      } else {
        String source =
            holds(builtIns, taken, existing)
                ? "Spark, as a built-in"
                : "another function, " + registry.lookupFunction(taken).get().getClassName();
        claims = claims.plus(new Claim<>(source, existing));
      }
    }
    claims = claims.plus(claim(info, builder, givesWay));
    FunctionIdentifier id = taken != null ? taken : atStart != null ? builtInId : sessionId;
    boolean keepsInfo =
        taken != null
            && (Settings.onConflict() == Settings.OnConflict.KEEP
                || (info.isTable()
                    && !(registry.lookupFunction(taken).get() instanceof FunctionInfo)));
    replace(id, keepsInfo ? registry.lookupFunction(id).get() : info, claims);
  }

  /** Puts a function that only we define under {@code id}. */
  void adopt(FunctionIdentifier id, FunctionInfo info, Function<List<Expression>, T> builder) {
    replace(
        id,
        info,
        new Claims<>(
            id.funcName(),
            List.of(claim(info, builder, () -> false)),
            session -> Optional.empty(),
            Optional::empty));
  }

  private static <T> Claim<T> claim(
      FunctionInfo info, Function<List<Expression>, T> builder, BooleanSupplier givesWay) {
    WatchHaving.expect(info.getName());
    return new Claim<>(
        info.getClassName(), arguments -> builder.apply(Scala.list(arguments)), givesWay);
  }

  private static <T> Supplier<Optional<Claim<T>>> catalogFunction(
      FunctionInfo ours, CatalogFunctions.Lookup<T> lookup) {
    return () ->
        Sessions.current().flatMap(session -> CatalogFunctions.rivalOf(session, ours, lookup));
  }

  private void replace(FunctionIdentifier id, ExpressionInfo info, Claims<T> claims) {
    synchronized (registry) {
      // Dropping first spares the log Spark's warning about a replaced function.
      registry.dropFunction(id);
      registry.registerFunction(id, info, claims);
    }
  }

  /** From Spark 4.3 on, names are qualified, and built-ins and temporary functions kept apart. */
  private FunctionIdentifier sessionId(String name) {
    return new FunctionIdentifier(
        name, anyBuiltIn.database().map(builtin -> "session"), anyBuiltIn.catalog());
  }

  private static <T>
      Function<SparkSession, Optional<Function1<Seq<Expression>, T>>> sessionFunction(
          Function<SparkSession, FunctionRegistryBase<T>> registryOf, FunctionIdentifier id) {
    return session ->
        id.database().isEmpty()
            ? Optional.empty()
            : Scala.optional(registryOf.apply(session).lookupFunctionBuilder(id));
  }

  private static <T> boolean holds(
      FunctionRegistryBase<T> registry, FunctionIdentifier id, Object builder) {
    return registry.lookupFunctionBuilder(id).contains(builder);
  }
}
