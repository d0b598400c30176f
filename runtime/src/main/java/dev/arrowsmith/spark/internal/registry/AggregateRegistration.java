package dev.arrowsmith.spark.internal.registry;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Registers aggregate functions. */
final class AggregateRegistration {
  static final Rule<LogicalPlan> ADOPT_ADAPTERS = AdoptAdapters.INSTANCE;

  private AggregateRegistration() {}

  static void register(DescribedFunction function, Registrar<Expression> registrar) {}
}
