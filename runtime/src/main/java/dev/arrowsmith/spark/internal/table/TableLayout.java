package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.ValueType;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/**
 * Where a function finds what it needs in the rows of one table.
 *
 * @param type the columns as the function sees them
 * @param order over columns that are bound by position
 */
record TableLayout(
    ValueType type,
    List<Integer> columns,
    List<Integer> keys,
    List<SortOrder> order,
    boolean single)
    implements Serializable {}
