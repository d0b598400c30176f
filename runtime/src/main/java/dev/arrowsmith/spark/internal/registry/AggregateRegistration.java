package dev.arrowsmith.spark.internal.registry;

import dev.arrowsmith.spark.internal.aggregate.AggregateOverloads;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Registers aggregate functions. */
final class AggregateRegistration {
  static final Rule<LogicalPlan> ADOPT_ADAPTERS = new AdoptAggregateAdapters();

  private AggregateRegistration() {}

  static void register(DescribedFunction function, Registrar<Expression> registrar) {
    Supplier<AggregateOverloads> overloads = () -> AggregateOverloads.of(function.entryClasses());
    registrar.add(
        new FunctionInfo(
            function, () -> overloads.get().signatures(), () -> overloads.get().details()),
        arguments -> overloads.get().build(function.name(), arguments));
  }
}
