package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;

/** Adds columns to some {@link Layers}, and finds them again so that none is computed twice. */
final class KeptColumns {
  private final Layers layers;

  /** By the canonical form of what they hold. */
  private final Map<Expression, List<Column>> known = new HashMap<>();

  private final Set<Expression> shared = new HashSet<>();

  private record Column(Attribute attribute, Guard guard) {}

  KeptColumns(Layers layers) {
    this.layers = layers;
  }

  /** The rows of {@code outer} in which {@code condition} is true. */
  Optional<Guard> where(Expression condition, Guard outer) {
    Expression mask =
        new If(condition, Literal.TrueLiteral(), new Literal(null, DataTypes.BooleanType));
    return exactly(mask, outer).map(outer::through);
  }

  /** Gives {@code value} a column of its own for every row, once a column needs it. */
  void share(Expression value) {
    shared.add(value.canonicalized());
  }

  /** An expression for the same value that costs nothing to evaluate again, if there is room. */
  Expression kept(Expression value, Guard guard) {
    if (isKept(value)) {
      return value;
    }
    Guard rows = shared.contains(value.canonicalized()) ? Guard.EVERY_ROW : guard;
    return once(
        value,
        rows,
        () ->
            layers
                .addValue(rows.around(value.mapChildren(this::readingShared)))
                .map(Expression.class::cast)
                .orElse(value));
  }

  private Expression readingShared(Expression part) {
    if (!Trees.mayHoldCalls(part)) {
      return part;
    }
    return shared.contains(part.canonicalized())
        ? kept(part, Guard.EVERY_ROW)
        : part.mapChildren(this::readingShared);
  }

  /** A column that holds {@code value} in the rows of {@code guard}, and NULL in all others. */
  Optional<Attribute> exactly(Expression value, Guard guard) {
    Expression guarded = guard.around(value);
    Expression column =
        once(
            guarded,
            Guard.EVERY_ROW,
            () ->
                layers.addValue(guarded).map(Expression.class::cast).orElse(Literal.TrueLiteral()));
    return column instanceof Attribute added ? Optional.of(added) : Optional.empty();
  }

  static boolean isKept(Expression value) {
    return value instanceof Attribute || value instanceof Literal;
  }

  /** The column that already holds {@code value} for these rows, or else what {@code add} gives. */
  Expression once(Expression value, Guard guard, Supplier<Expression> add) {
    Optional<Attribute> earlier = columnOf(value, guard);
    Expression result = earlier.isPresent() ? earlier.get() : add.get();
    if (earlier.isEmpty() && result instanceof Attribute column && value.deterministic()) {
      known
          .computeIfAbsent(value.canonicalized(), key -> new ArrayList<>())
          .add(new Column(column, guard));
    }
    return result;
  }

  private Optional<Attribute> columnOf(Expression value, Guard guard) {
    return known.getOrDefault(value.canonicalized(), List.of()).stream()
        .filter(
            column ->
                guard.isWithin(column.guard)
                    && column.attribute.dataType().equals(value.dataType()))
        .map(Column::attribute)
        .findFirst();
  }

  /** Reads what has been computed for every row, where Spark would have shared it. */
  Expression readingKnown(Expression expression) {
    return expression.transformDown(
        Scala.rule(
            e ->
                Trees.mayHoldCalls(e)
                    ? columnOf(e, Guard.EVERY_ROW).map(Expression.class::cast).orElse(e)
                    : e));
  }
}
