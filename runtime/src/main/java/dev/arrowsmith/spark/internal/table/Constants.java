package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.internal.catalyst.ConstantValues;
import dev.arrowsmith.spark.spi.TableEntry;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** Evaluates the constant arguments of a call. */
final class Constants {
  private Constants() {}

  /** The Java value of each constant, at its parameter's position. */
  static @Nullable Object[] read(TableEntry entry, List<Expression> arguments) {
    List<Parameter> parameters = entry.signature().call().parameters();
    @Nullable Object[] values = new Object[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      Object stored = parameters.get(i).isConstant() ? ConstantValues.of(arguments.get(i)) : null;
      values[i] =
          stored == null ? null : entry.readConstant(i, stored, arguments.get(i).dataType());
    }
    return values;
  }

  /** Whether a NULL constant skips every call. */
  static boolean skipCalls(TableCall call, List<Expression> arguments) {
    return IntStream.range(0, arguments.size())
        .anyMatch(
            i ->
                call.parameter(i).isConstant()
                    && !call.parameter(i).isNullable()
                    && ConstantValues.of(arguments.get(i)) == null);
  }
}
