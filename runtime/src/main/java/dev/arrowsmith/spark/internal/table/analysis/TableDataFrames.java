package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.spark.internal.function.Overloads;
import dev.arrowsmith.spark.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.classic.SparkSession;

/** Calls a function on tables from the DataFrame API. */
public final class TableDataFrames {
  private TableDataFrames() {}

  /** A DataFrame as an argument, with its clauses. */
  public record Table(
      Dataset<?> rows, List<Column> partitioning, List<Column> ordering, boolean single) {}

  /** Each of {@code given} is a {@link Table} or a constant {@link Column}. */
  public static Dataset<Row> call(SparkSession session, Overloads function, List<Object> given) {
    List<GivenTable> tables = new ArrayList<>();
    List<Expression> arguments = new ArrayList<>();
    for (Object argument : given) {
      if (argument instanceof Table table) {
        GivenTable converted = convert(session, table);
        arguments.add(converted.placeholder(tables.size()));
        tables.add(converted);
      } else {
        arguments.add(resolve(session, (Column) argument));
      }
    }
    return org.apache.spark.sql.classic.Dataset$.MODULE$.ofRows(
        session, TablePlans.plan(function, arguments, tables));
  }

  private static GivenTable convert(SparkSession session, Table table) {
    return new GivenTable(
        table.rows().queryExecution().analyzed(),
        table.partitioning().stream().map(session::expression).toList(),
        table.ordering().stream()
            .map(session::expression)
            .map(item -> item instanceof SortOrder order ? order : TableLayout.ascending(item))
            .toList(),
        table.single());
  }

  private static Expression resolve(SparkSession session, Column constant) {
    return ((Alias)
            session
                .emptyDataFrame()
                .select(constant.as("value"))
                .queryExecution()
                .analyzed()
                .expressions()
                .head())
        .child();
  }
}
