package dev.arrowsmith.spark.internal.scalar;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.function.Overloads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs a function as a plain UDF, resolving it anew for each list of argument types it meets. */
public final class ExternalCalls {
  // Decimals show another precision in almost every row, and their lists multiply.
  private static final int MOST_REMEMBERED = 1024;

  private final Overloads function;
  private final Map<List<DataType>, PlainUdf> known = new HashMap<>();
  private final UUID siteId = UUID.randomUUID();
  private @Nullable TaskContext task;

  public ExternalCalls(Overloads function) {
    this.function = function;
  }

  /** Synchronized because on the driver, queries share one adapter. */
  public synchronized @Nullable Object invoke(@Nullable Object[] arguments) {
    if (task != TaskContext.get() || known.size() > MOST_REMEMBERED) {
      task = TaskContext.get();
      known.clear();
    }
    List<DataType> types = Stream.of(arguments).map(ExternalValues::typeOf).toList();
    return known.computeIfAbsent(types, this::resolve).apply(RowFactory.create(arguments));
  }

  private PlainUdf resolve(List<DataType> types) {
    StructType schema = new StructType();
    List<Expression> arguments = new ArrayList<>();
    for (DataType type : types) {
      schema = schema.add("argument" + arguments.size(), type);
      arguments.add(new BoundReference(arguments.size(), type, true));
    }
    if (function.signatures().stream()
        .flatMap(s -> s.parameters().stream())
        .anyMatch(Parameter::isConstant)) {
      throw refusal("has a @Const parameter, and a plain UDF cannot tell constants from columns");
    }
    ScalarCall call = ScalarCall.of(function.bind(arguments), siteId);
    if (call.signature().volatility() == Volatility.VOLATILE) {
      throw refusal("is VOLATILE, and Spark takes a plain Java UDF to be deterministic");
    }
    return new PlainUdf(call, schema);
  }

  private RuntimeException refusal(String reason) {
    return Errors.analysis(
        "Function %s %s. Register it by name in the active session, or call Arrowsmith.register(spark)."
            .formatted(function.name(), reason));
  }
}
