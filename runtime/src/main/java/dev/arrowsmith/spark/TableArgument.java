package dev.arrowsmith.spark;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;

/**
 * A DataFrame as the argument of a table function, like {@code TABLE(t) PARTITION BY k ORDER BY o}
 * in SQL. It is immutable.
 */
public final class TableArgument {
  private final Dataset<?> rows;
  private final List<Column> keys;
  private final List<Column> order;
  private final boolean single;

  private TableArgument(Dataset<?> rows, List<Column> keys, List<Column> order, boolean single) {
    if (single && !keys.isEmpty()) {
      throw new IllegalArgumentException("Ask for partitionBy or for singlePartition, not both");
    }
    this.rows = rows;
    this.keys = keys;
    this.order = order;
    this.single = single;
  }

  public static TableArgument of(Dataset<?> rows) {
    return new TableArgument(rows, List.of(), List.of(), false);
  }

  /** Makes a group of each key. */
  public TableArgument partitionBy(Column... columns) {
    return new TableArgument(rows, List.of(columns), order, single);
  }

  /** Makes a group of each key. */
  public TableArgument partitionBy(String first, String... more) {
    return partitionBy(named(first, more));
  }

  /** Makes one group of all rows. */
  public TableArgument singlePartition() {
    return new TableArgument(rows, keys, order, true);
  }

  /** Orders the rows of each group. */
  public TableArgument orderBy(Column... columns) {
    return new TableArgument(rows, keys, List.of(columns), single);
  }

  /** Orders the rows of each group, ascending. */
  public TableArgument orderBy(String first, String... more) {
    return orderBy(named(first, more));
  }

  public Dataset<?> rows() {
    return rows;
  }

  public List<Column> partitioning() {
    return keys;
  }

  public List<Column> ordering() {
    return order;
  }

  public boolean isSinglePartition() {
    return single;
  }

  private static Column[] named(String first, String... more) {
    return Stream.concat(Stream.of(first), Stream.of(more)).map(Column::new).toArray(Column[]::new);
  }
}
