package dev.arrowsmith.spark.internal.session;

import dev.arrowsmith.spark.internal.table.analysis.TableOverloads;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Registers table functions: for {@code FROM}, and as generators for select lists. */
final class TableRegistration {
  private TableRegistration() {}

  static void register(
      DescribedFunction function,
      Registrar<Expression> expressions,
      Registrar<LogicalPlan> tables) {
    Supplier<TableOverloads> overloads = () -> TableOverloads.of(function.entryClasses());
    FunctionInfo info =
        new FunctionInfo(
            function, () -> overloads.get().signatures(), () -> overloads.get().details());
    // A function on tables cannot stand in a select list, so filter or rank is free for it.
    expressions.add(
        info,
        arguments -> overloads.get().build(function.name(), arguments),
        () -> overloads.get().signatures().stream().noneMatch(s -> s.tables().isEmpty()));
    tables.add(info, arguments -> overloads.get().plan(function.name(), arguments));
  }
}
