package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/**
 * Where a function finds what it needs in the rows of one table.
 *
 * @param type the columns as the function sees them
 * @param order over columns that are bound by position
 */
public record TableLayout(
    ValueType type,
    List<Integer> columns,
    List<Integer> keys,
    List<SortOrder> order,
    boolean single)
    implements Serializable {

  /** The order of keys, and of a value for which the call names none. */
  public static SortOrder ascending(Expression value) {
    return new SortOrder(value, Ascending$.MODULE$, NullsFirst$.MODULE$, Scala.seqOf());
  }

  /** This layout in rows that have each column at another {@code position}. */
  public TableLayout moved(IntUnaryOperator position) {
    List<SortOrder> movedOrder = new ArrayList<>();
    for (SortOrder item : order) {
      int ordinal = position.applyAsInt(((BoundReference) item.child()).ordinal());
      movedOrder.add(like(item, new BoundReference(ordinal, item.dataType(), true)));
    }
    return new TableLayout(
        type,
        columns.stream().map(position::applyAsInt).toList(),
        keys.stream().map(position::applyAsInt).toList(),
        movedOrder,
        single);
  }

  /** Orders {@code value} in the way of {@code item}. */
  public static SortOrder like(SortOrder item, Expression value) {
    return new SortOrder(value, item.direction(), item.nullOrdering(), Scala.seqOf());
  }
}
