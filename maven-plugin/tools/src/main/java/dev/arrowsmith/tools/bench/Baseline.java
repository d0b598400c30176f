package dev.arrowsmith.tools.bench;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.tools.Overload;
import dev.arrowsmith.tools.input.Literals;
import dev.arrowsmith.tools.input.TrialCall;
import dev.arrowsmith.tools.input.TrialCall.Input;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.api.java.UDF4;
import org.apache.spark.sql.api.java.UDF5;
import org.apache.spark.sql.api.java.UDF6;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Registers a user's method as one would without Arrowsmith. */
final class Baseline {
  private static final String NAME = "arrowsmith_plain_udf";

  private Baseline() {}

  /** Returns the SQL that calls it. */
  static String register(TrialCall call) {
    Overload overload = call.overload();
    if (overload.signature().has(Signature.Trait.BATCH) || !overload.tables().isEmpty()) {
      throw new NoPlainForm(overload.tables().isEmpty() ? "it takes vectors" : "it takes a table");
    }
    if (!overload.conversions().isEmpty()) {
      throw new NoPlainForm("it uses a bean or a converter");
    }
    Method method =
        overload.method().orElseThrow(() -> new NoPlainForm("its method is overloaded"));
    if (call.columns().size() > PlainCall.MOST_ARGUMENTS) {
      throw new NoPlainForm("it has over " + PlainCall.MOST_ARGUMENTS + " arguments");
    }
    ValueType result = overload.signature().result();
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    return switch (overload.kind()) {
      case SCALAR -> udf(call, method, result, "%s");
      case AGGREGATE ->
          isStatic ? udf(call, method, result, "collect_list(%s)") : aggregator(call, method);
      case TABLE -> {
        if (!isStatic || method.getReturnType() == void.class) {
          throw new NoPlainForm("it does not return its rows from a static method");
        }
        yield "inline(" + udf(call, method, ValueType.array(result), "%s") + ")";
      }
    };
  }

  private static String udf(TrialCall call, Method method, ValueType result, String wrapped) {
    PlainCall body = PlainCall.of(call, method, false);
    List<String> arguments =
        arguments(call).stream().map(argument -> wrapped.formatted(argument)).toList();
    DataType type = SparkTypes.of(result);
    UserDefinedFunction udf =
        switch (arguments.size()) {
          case 0 ->
              functions.udf((UDF0<?>) () -> body.call(null, null, null, null, null, null), type);
          case 1 ->
              functions.udf((UDF1<?, ?>) a -> body.call(a, null, null, null, null, null), type);
          case 2 ->
              functions.udf(
                  (UDF2<?, ?, ?>) (a, b) -> body.call(a, b, null, null, null, null), type);
          case 3 ->
              functions.udf(
                  (UDF3<?, ?, ?, ?>) (a, b, c) -> body.call(a, b, c, null, null, null), type);
          case 4 ->
              functions.udf(
                  (UDF4<?, ?, ?, ?, ?>) (a, b, c, d) -> body.call(a, b, c, d, null, null), type);
          case 5 ->
              functions.udf(
                  (UDF5<?, ?, ?, ?, ?, ?>) (a, b, c, d, e) -> body.call(a, b, c, d, e, null), type);
          default -> functions.udf((UDF6<?, ?, ?, ?, ?, ?, ?>) body::call, type);
        };
    call.spark().udf().register(NAME, udf);
    return NAME + "(" + String.join(", ", arguments) + ")";
  }

  private static String aggregator(TrialCall call, Method add) {
    List<String> arguments = arguments(call);
    StructType input = new StructType();
    for (int i = 0; i < call.overload().parameters().size(); i++) {
      Parameter parameter = call.overload().parameters().get(i);
      if (!parameter.isConstant()) {
        input =
            input.add(
                parameter.name(), SparkTypes.of(call.overload().signature().valueType(parameter)));
      }
    }
    PlainAggregator aggregator =
        new PlainAggregator(
            call.overload().owner(),
            PlainCall.of(call, add, true),
            SparkTypes.of(call.overload().signature().result()));
    call.spark().udf().register(NAME, functions.udaf(aggregator, Encoders.row(input)));
    return NAME + "(" + String.join(", ", arguments) + ")." + PlainAggregator.RESULT;
  }

  /** The columns, with varargs as one array. Constants are bound into the UDF. */
  private static List<String> arguments(TrialCall call) {
    List<String> columns = call.columns().stream().map(Input::name).map(Literals::quoted).toList();
    List<Parameter> parameters = call.overload().signature().columns();
    if (columns.size() == parameters.size()) {
      return columns;
    }
    List<String> arguments = new ArrayList<>(columns.subList(0, parameters.size() - 1));
    arguments.add(
        "array(" + String.join(", ", columns.subList(arguments.size(), columns.size())) + ")");
    return arguments;
  }
}
