package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;

/**
 * The rows in which Spark reaches an expression: those in which none of some columns is NULL.
 *
 * @param gates those columns
 * @param present the gates, and every column that has a value wherever they have one
 */
record Guard(List<Attribute> gates, Set<ExprId> present) {
  static final Guard EVERY_ROW = new Guard(List.of(), Set.of());

  /** The rows in which {@code column}, which is NULL outside this guard, has a value. */
  Guard through(Attribute column) {
    Set<ExprId> ids = new HashSet<>(present);
    ids.add(column.exprId());
    return new Guard(List.of(column), ids);
  }

  Guard and(Guard other) {
    if (isWithin(other)) {
      return this;
    }
    Set<ExprId> ids = new HashSet<>(present);
    ids.addAll(other.present);
    return new Guard(
        Stream.concat(
                gates.stream().filter(gate -> !other.present.contains(gate.exprId())),
                other.gates.stream())
            .toList(),
        ids);
  }

  boolean isWithin(Guard other) {
    return other.gates.stream().allMatch(gate -> present.contains(gate.exprId()));
  }

  /** {@code value} in these rows, and NULL in the others. */
  Expression around(Expression value) {
    return gates.isEmpty()
        ? value
        : new If(
            Trees.allOf(gates.stream().<Expression>map(IsNotNull::new).toList()),
            value,
            new Literal(null, value.dataType()));
  }
}
