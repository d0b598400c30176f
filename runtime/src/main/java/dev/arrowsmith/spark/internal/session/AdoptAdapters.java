package dev.arrowsmith.spark.internal.session;

import dev.arrowsmith.runtime.internal.DescribedFunction;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Sessions;
import dev.arrowsmith.spark.internal.function.CallBuilder;
import dev.arrowsmith.spark.internal.function.TentativeCall;
import dev.arrowsmith.spark.internal.host.SessionInternals;
import dev.arrowsmith.spark.spi.UdafAdapter;
import dev.arrowsmith.spark.spi.UdfAdapter;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.expressions.SparkUserDefinedFunction;

/**
 * Replaces each adapter that {@code registerJavaFunction} or {@code registerJavaUDAF} has put in
 * the registry by the function itself. It runs before a query's functions are looked up, so no
 * {@code ScalaUDF} is ever made.
 */
final class AdoptAdapters extends Rule<LogicalPlan> {
  static final AdoptAdapters INSTANCE = new AdoptAdapters();

  private static volatile boolean anyAdapter;

  private AdoptAdapters() {}

  /** Until an adapter has been made, queries are spared the search. */
  static void expectAdapter() {
    anyAdapter = true;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (anyAdapter) {
      Sessions.current().ifPresent(AdoptAdapters::adoptAll);
    }
    return plan;
  }

  private static void adoptAll(SparkSession session) {
    FunctionRegistry registry = session.sessionState().functionRegistry();
    synchronized (registry) {
      for (FunctionIdentifier id : Scala.list(registry.listFunction())) {
        Object builder = registry.lookupFunctionBuilder(id).get();
        for (Object held : SessionInternals.registeredAs(builder)) {
          if (held instanceof UdafAdapter adapter) {
            adopt(
                session,
                id,
                adapter.function(),
                adapter.getClass().getName(),
                function -> function);
          } else if (held instanceof SparkUserDefinedFunction udf) {
            for (Object called : SessionInternals.wrappedBy(udf)) {
              if (called instanceof UdfAdapter adapter) {
                String method = adapter.function().overloads().signatures().get(0).method();
                String source = method.substring(0, method.lastIndexOf('.'));
                adopt(
                    session,
                    id,
                    adapter.function(),
                    source,
                    f -> new DeclaredResult(f, udf.dataType()));
              }
            }
          }
        }
      }
    }
  }

  private static void adopt(
      SparkSession session,
      FunctionIdentifier id,
      SqlFunction function,
      String source,
      Function<SqlFunction, CallBuilder> builder) {
    List<String> entries = function.entryNames();
    List<String> noDocs = Collections.nCopies(entries.size(), "");
    FunctionInfo info =
        new FunctionInfo(
            new DescribedFunction(
                function.overloads().kind(), id.funcName(), source, entries, noDocs),
            function.overloads().definitions().get(0).entryClass().getClassLoader());
    Registrar.ofExpressions(session, false)
        .adopt(id, info, arguments -> TentativeCall.of(builder.apply(info.load()), arguments));
  }
}
