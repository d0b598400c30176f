package dev.arrowsmith.spark.internal.session;

import dev.arrowsmith.spark.internal.aggregate.AggregateOverloads;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Registers aggregate functions. */
final class AggregateRegistration {
  private AggregateRegistration() {}

  static void register(DescribedFunction function, Registrar<Expression> registrar) {
    Supplier<AggregateOverloads> overloads = () -> AggregateOverloads.of(function.entryClasses());
    registrar.add(
        new FunctionInfo(
            function, () -> overloads.get().signatures(), () -> overloads.get().details()),
        arguments -> overloads.get().build(function.name(), arguments));
  }
}
