package dev.arrowsmith.spark.internal.registry;

import dev.arrowsmith.spark.internal.table.LateralCalls;
import dev.arrowsmith.spark.internal.table.TableOverloads;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Registers table functions: for {@code FROM}, and as generators for select lists. */
final class TableRegistration {
  static final List<Rule<LogicalPlan>> AFTER_RESOLUTION = List.of(LateralCalls.INSTANCE);

  private TableRegistration() {}

  static void register(
      DescribedFunction function,
      Registrar<Expression> expressions,
      Registrar<LogicalPlan> tables) {
    Supplier<TableOverloads> overloads = () -> TableOverloads.of(function.entryClasses());
    FunctionInfo info =
        new FunctionInfo(
            function, () -> overloads.get().signatures(), () -> overloads.get().details());
    expressions.add(info, arguments -> overloads.get().build(function.name(), arguments));
    tables.add(info, arguments -> overloads.get().plan(function.name(), arguments));
  }
}
