package dev.arrowsmith.spark.internal.aggregate;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.function.Binding;
import dev.arrowsmith.spark.internal.function.BoundTypes;
import dev.arrowsmith.spark.internal.function.ConstantValues;
import dev.arrowsmith.spark.spi.AggregateContext;
import dev.arrowsmith.spark.spi.AggregateEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * What analysis decided about a call of an aggregate.
 *
 * <p>The call's children are its columns and then a marker, which is NULL for a row that is not
 * ours. {@code pivot} hides a row by making every child NULL: without the marker, a function that
 * asks for NULLs would count those rows. For the same reason, constants are not children. Those
 * whose value is not settled at analysis reach the optimizer inside the marker.
 *
 * @param constants by the position of their parameter
 * @param bound has the type of each parameter's argument
 */
record AggregateCall(
    AggregateDefinition definition,
    String name,
    Map<Integer, Expression> constants,
    BoundTypes bound,
    ResultLimits limits,
    boolean showValues)
    implements Serializable {

  static AggregateCall of(String name, AggregateOverloads function, Binding binding) {
    AggregateDefinition definition = function.definitions().get(binding.overload());
    List<Expression> arguments = binding.arguments();
    Map<Integer, Expression> constants = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (definition.signature().parameterAt(i).isConstant()) {
        constants.put(i, settled(arguments.get(i)));
      }
    }
    return new AggregateCall(
        definition,
        name,
        Map.copyOf(constants),
        BoundTypes.of(function, arguments),
        Settings.resultLimits(),
        Settings.showValues());
  }

  /** A literal, unless the value has to wait for the query's run, or the failure for a row. */
  private static Expression settled(Expression constant) {
    return ConstantValues.folded(constant)
        .filter(known -> !ConstantValues.variesByRun(constant))
        .map(Expression.class::cast)
        .orElse(constant);
  }

  /** This call with the constants that {@code marker} carries, as the optimizer has left them. */
  private AggregateCall withConstantsFrom(Expression marker) {
    return Scala.optional(marker.find(LateConstants.class::isInstance))
        .map(late -> ((LateConstants) late).call())
        .orElse(this);
  }

  /** This call with other values for the constants at {@code positions}. */
  AggregateCall with(List<Integer> positions, List<Expression> values) {
    Map<Integer, Expression> all = new HashMap<>(constants);
    IntStream.range(0, positions.size())
        .forEach(i -> all.put(positions.get(i), settled(values.get(i))));
    return new AggregateCall(definition, name, Map.copyOf(all), bound, limits, showValues);
  }

  /**
   * The aggregate that {@code copy} makes for new children, unless their types call for another.
   */
  Expression over(
      Seq<Expression> children, BiFunction<AggregateCall, List<Expression>, Expression> copy) {
    List<Expression> all = Scala.list(children);
    Expression marker = children.last();
    AggregateCall call = withConstantsFrom(marker);
    // A new call would lose what Spark has put around the marker.
    Optional<Expression> rebound =
        marker instanceof Literal || marker instanceof LateConstants
            ? bound.rebind(name, call.arguments(all))
            : Optional.empty();
    return rebound.orElseGet(() -> copy.apply(call, all));
  }

  TypeCheckResult check(Seq<Expression> children) {
    return bound.check(name, arguments(Scala.list(children)));
  }

  Signature signature() {
    return definition.signature();
  }

  DataType resultType() {
    return SparkTypes.of(signature().result());
  }

  /** The children for an argument per parameter. */
  List<Expression> children(List<Expression> arguments) {
    List<Expression> children = new ArrayList<>();
    columnPositions().forEach(position -> children.add(arguments.get(position)));
    children.add(marker());
    return children;
  }

  private Expression marker() {
    List<Integer> late =
        constants.keySet().stream()
            .filter(i -> !(constants.get(i) instanceof Literal))
            .sorted()
            .toList();
    if (late.isEmpty()) {
      return new Literal(hasNullConstant() ? null : true, DataTypes.BooleanType);
    }
    return new LateConstants(this, late);
  }

  /** An argument per parameter, where {@code children} supplies the columns. */
  private List<Expression> arguments(List<Expression> children) {
    Iterator<Expression> columns = children.iterator();
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < bound.types().size(); i++) {
      Expression constant = constants.get(i);
      arguments.add(constant == null ? columns.next() : constant);
    }
    return arguments;
  }

  /** An argument per parameter, with NULL for each column. */
  private List<Expression> constantArguments() {
    return arguments(columnTypes().stream().<Expression>map(t -> new Literal(null, t)).toList());
  }

  List<DataType> columnTypes() {
    return columnPositions().mapToObj(bound.types()::get).toList();
  }

  private IntStream columnPositions() {
    return IntStream.range(0, bound.types().size())
        .filter(position -> !constants.containsKey(position));
  }

  /** For each child, whether a NULL there leaves the row out. */
  boolean[] skipsNull() {
    List<Parameter> columns = signature().columns();
    boolean[] skips = new boolean[columns.size() + 1];
    for (int i = 0; i < skips.length; i++) {
      skips[i] = i == columns.size() || !columns.get(i).isNullable();
    }
    return skips;
  }

  /** Whether a NULL constant leaves every row out. */
  boolean hasNullConstant() {
    return ConstantValues.skipCalls(signature(), constantArguments());
  }

  /** Throws what a constant throws. */
  void evaluateConstants() {
    constants.values().forEach(ConstantValues::of);
  }

  /** A new entry. What it builds from constants is closed with {@code resources}. */
  AggregateEntry open(TaskResources resources) {
    CallSite site = resources.own(new CallSite(name, signature().method(), limits, showValues));
    // A constant that fails is left out. The marker throws its failure at the first row.
    List<@Nullable Object> values = new ArrayList<>();
    for (Expression argument : constantArguments()) {
      values.add(ConstantValues.folded(argument).map(Literal::value).orElse(null));
    }
    AggregateEntry entry = AggregateEntry.of(definition.entryClass());
    entry.open(new AggregateContext(site, values, bound.types(), resources::allocator));
    return entry;
  }

  /** The call as it was written, with each argument put into words by {@code text}. */
  String describe(Seq<Expression> children, boolean distinct, Function<Expression, String> text) {
    return arguments(Scala.list(children)).stream()
        .map(text)
        .collect(joining(", ", name + (distinct ? "(DISTINCT " : "("), ")"));
  }
}
