package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.spark.internal.function.ConstantValues;
import dev.arrowsmith.spark.spi.TableEntry;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** Evaluates the constant arguments of a call. */
public final class ConstantArguments {
  private ConstantArguments() {}

  /** The Java value of each constant, at its parameter's position. */
  public static @Nullable Object[] read(TableEntry entry, List<Expression> arguments) {
    @Nullable Object[] values = ConstantValues.of(entry.signature().call(), arguments);
    for (int i = 0; i < values.length; i++) {
      Object stored = values[i];
      values[i] =
          stored == null ? null : entry.readConstant(i, stored, arguments.get(i).dataType());
    }
    return values;
  }
}
