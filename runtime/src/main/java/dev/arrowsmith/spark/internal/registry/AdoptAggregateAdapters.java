package dev.arrowsmith.spark.internal.registry;

import dev.arrowsmith.spark.internal.aggregate.AggregateOverloads;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Sessions;
import dev.arrowsmith.spark.spi.UdafAdapter;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Replaces each adapter that {@code registerJavaUDAF} has put in the registry by the function
 * itself, before a query's functions are looked up.
 */
public final class AdoptAggregateAdapters extends Rule<LogicalPlan> {
  private static volatile boolean anyAdapter;

  AdoptAggregateAdapters() {}

  /** Called by an adapter that Spark is about to register. Until then, queries skip the search. */
  public static void expectAdapter() {
    anyAdapter = true;
    Sessions.current().ifPresent(AnalyzerHooks::install);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (anyAdapter) {
      Sessions.current().ifPresent(AdoptAggregateAdapters::adoptAll);
    }
    return plan;
  }

  private static void adoptAll(SparkSession session) {
    FunctionRegistry registry = session.sessionState().functionRegistry();
    synchronized (registry) {
      for (FunctionIdentifier id : Scala.list(registry.listFunction())) {
        Object builder = registry.lookupFunctionBuilder(id).get();
        AdoptAdapters.captured(builder, UdafAdapter.class, "UDFRegistration")
            .ifPresent(adapter -> adopt(session, id, adapter));
      }
    }
  }

  private static void adopt(SparkSession session, FunctionIdentifier id, UdafAdapter adapter) {
    AggregateOverloads function = adapter.function();
    DescribedFunction described =
        new DescribedFunction(
            "aggregate",
            id.funcName(),
            adapter.getClass().getName(),
            List.of(),
            Collections.nCopies(function.definitions().size(), ""),
            adapter.getClass().getClassLoader());
    Registrar.ofExpressions(session, false)
        .adopt(
            id,
            new FunctionInfo(described, function::signatures, function::details),
            arguments -> function.build(id.funcName(), arguments));
  }
}
