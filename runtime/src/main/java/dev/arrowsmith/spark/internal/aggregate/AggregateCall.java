package dev.arrowsmith.spark.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.ConstantValues;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.spi.AggregateContext;
import dev.arrowsmith.spark.spi.AggregateEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.trees.TreePattern;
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
 * that depend on the query's time reach the optimizer inside the marker.
 *
 * @param constants by the position of their parameter
 * @param types the type of each parameter's argument
 */
record AggregateCall(
    AggregateDefinition definition,
    String name,
    Map<Integer, Expression> constants,
    List<DataType> types,
    ResultLimits limits,
    boolean showValues)
    implements Serializable {

  static AggregateCall of(String name, AggregateDefinition definition, List<Expression> arguments) {
    Map<Integer, Expression> constants = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (definition.signature().parameterAt(i).isConstant()) {
        Expression constant = Trees.expanded(arguments.get(i));
        constants.put(
            i,
            isTimed(constant) ? constant : new Literal(constant.eval(null), constant.dataType()));
      }
    }
    return new AggregateCall(
        definition,
        name,
        Map.copyOf(constants),
        arguments.stream().map(Expression::dataType).toList(),
        Settings.resultLimits(),
        Settings.showValues());
  }

  private static boolean isTimed(Expression constant) {
    return constant.containsPattern(TreePattern.CURRENT_LIKE());
  }

  /** This call with the constants that {@code marker} carries, as the optimizer has left them. */
  AggregateCall withTimeFrom(Expression marker) {
    return Scala.optional(marker.find(TimedConstants.class::isInstance))
        .map(timed -> ((TimedConstants) timed).call())
        .orElse(this);
  }

  /** This call with other values for the constants at {@code positions}. */
  AggregateCall with(List<Integer> positions, List<Expression> values) {
    Map<Integer, Expression> all = new HashMap<>(constants);
    IntStream.range(0, positions.size()).forEach(i -> all.put(positions.get(i), values.get(i)));
    return new AggregateCall(definition, name, Map.copyOf(all), types, limits, showValues);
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
    List<Integer> timed =
        constants.keySet().stream()
            .filter(i -> isTimed(requireNonNull(constants.get(i))))
            .sorted()
            .toList();
    if (timed.isEmpty()) {
      return new Literal(hasNullConstant() ? null : true, DataTypes.BooleanType);
    }
    return new TimedConstants(this, timed);
  }

  List<DataType> columnTypes() {
    return columnPositions().mapToObj(types::get).toList();
  }

  private IntStream columnPositions() {
    return IntStream.range(0, types.size()).filter(position -> !constants.containsKey(position));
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
    return constants.entrySet().stream()
        .anyMatch(
            c ->
                !signature().parameterAt(c.getKey()).isNullable()
                    && ConstantValues.of(c.getValue()) == null);
  }

  /** A new entry. What it builds from constants is closed with {@code resources}. */
  AggregateEntry open(TaskResources resources) {
    CallSite site = resources.own(new CallSite(name, signature().method(), limits, showValues));
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      Expression constant = constants.get(i);
      values.add(constant == null ? null : ConstantValues.of(constant));
    }
    AggregateEntry entry = AggregateEntry.of(definition.entryClass());
    entry.open(new AggregateContext(site, values, types, resources::allocator));
    return entry;
  }

  /** The call as it was written, with each argument put into words by {@code text}. */
  String describe(Seq<Expression> children, boolean distinct, Function<Expression, String> text) {
    Iterator<Expression> columns = Scala.<Expression>list(children).iterator();
    StringJoiner call = new StringJoiner(", ", name + (distinct ? "(DISTINCT " : "("), ")");
    for (int i = 0; i < types.size(); i++) {
      Expression constant = constants.get(i);
      call.add(text.apply(constant == null ? columns.next() : constant));
    }
    return call.toString();
  }
}
