package dev.arrowsmith.spark.internal.aggregate;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.function.Binding;
import dev.arrowsmith.spark.internal.function.BoundTypes;
import dev.arrowsmith.spark.internal.function.CallDetails;
import dev.arrowsmith.spark.internal.function.ConstantValues;
import dev.arrowsmith.spark.spi.AggregateEntry;
import dev.arrowsmith.spark.spi.AggregateForm;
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
 * A call of an aggregate, with its constants.
 *
 * <p>The call's children are its columns and then a marker, which is NULL for a row that is not
 * ours. {@code pivot} hides a row by making every child NULL: without the marker, a function that
 * asks for NULLs would count those rows. For the same reason, constants are not children. Those
 * whose value is not settled at analysis reach the optimizer inside the marker.
 *
 * @param constants by the position of their parameter
 * @param bound has the type of each parameter's argument
 */
public record AggregateCall(
    CallDetails details, BoundTypes bound, Map<Integer, Expression> constants)
    implements Serializable {

  /** The aggregate function for a call. */
  public static Expression function(Binding binding) {
    CallDetails details = binding.details();
    AggregateForm form = ((AggregateEntry) details.definition().description()).form();
    if (form == AggregateForm.WHOLE_GROUP) {
      // A bad setting is refused before any task starts.
      WholeGroups.readLimit();
    }
    List<Expression> arguments = binding.arguments();
    List<Integer> positions = details.signature().constantPositions().boxed().toList();
    AggregateCall call =
        new AggregateCall(details, binding.types(), Map.of())
            .with(positions, positions.stream().map(arguments::get).toList());
    List<Expression> children = new ArrayList<>();
    call.columnPositions().forEach(position -> children.add(arguments.get(position)));
    children.add(call.marker());
    return form == AggregateForm.PRIMITIVE
        ? new PrimitiveAggregate(call, children, true)
        : new ObjectAggregate(call, children, 0, 0);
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
    return new AggregateCall(details, bound, Map.copyOf(all));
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
            ? bound.rebind(call.arguments(all)).map(AggregateCall::function)
            : Optional.empty();
    return rebound.orElseGet(() -> copy.apply(call, all));
  }

  TypeCheckResult check(Seq<Expression> children) {
    return bound.check(arguments(Scala.list(children)));
  }

  String name() {
    return details.name();
  }

  Signature signature() {
    return details.signature();
  }

  DataType resultType() {
    return SparkTypes.of(signature().result());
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
    return signature().columnPositions(bound.types().size());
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
    CallSite site = resources.own(details.newSite());
    // A constant that fails is left out. The marker throws its failure at the first row.
    List<@Nullable Object> values = new ArrayList<>();
    for (Expression argument : constantArguments()) {
      values.add(ConstantValues.folded(argument).map(Literal::value).orElse(null));
    }
    AggregateEntry entry = (AggregateEntry) details.newEntry();
    entry.open(site, values, bound.types(), resources::allocator);
    return entry;
  }

  /** The call as it was written, with each argument put into words by {@code text}. */
  String describe(Seq<Expression> children, boolean distinct, Function<Expression, String> text) {
    return arguments(Scala.list(children)).stream()
        .map(text)
        .collect(joining(", ", name() + (distinct ? "(DISTINCT " : "("), ")"));
  }
}
