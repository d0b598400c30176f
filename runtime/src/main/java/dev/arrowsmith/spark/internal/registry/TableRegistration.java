package dev.arrowsmith.spark.internal.registry;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Registers table functions. */
final class TableRegistration {
  static final List<Rule<LogicalPlan>> AFTER_RESOLUTION = List.of();

  private TableRegistration() {}

  static void register(
      DescribedFunction function,
      Registrar<Expression> expressions,
      Registrar<LogicalPlan> tables) {}
}
