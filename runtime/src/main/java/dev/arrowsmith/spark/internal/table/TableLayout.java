package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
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
}
