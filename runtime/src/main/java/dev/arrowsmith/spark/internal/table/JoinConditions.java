package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.Seq;

/** Compares the conditions of lateral joins. */
final class JoinConditions {
  private JoinConditions() {}

  /**
   * The condition with the call's own columns given by position. Spark's canonical form does that
   * only for a node's input, and would take {@code ON a} and {@code ON b} for one plan.
   */
  static Expression byPosition(Expression condition, Seq<Attribute> produced) {
    List<ExprId> ids = Scala.list(produced).stream().map(Attribute::exprId).toList();
    return Trees.transformUp(
        condition,
        e ->
            e instanceof Attribute column && ids.contains(column.exprId())
                ? new BoundReference(ids.indexOf(column.exprId()), column.dataType(), true)
                : e);
  }
}
