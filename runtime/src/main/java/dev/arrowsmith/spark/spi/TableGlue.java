package dev.arrowsmith.spark.spi;

import dev.arrowsmith.spark.TableArgument;
import dev.arrowsmith.spark.internal.session.SqlFunction;
import dev.arrowsmith.spark.internal.table.analysis.TableDataFrames;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What the table functions' methods in generated {@code XSpark} classes call. */
public final class TableGlue {
  private TableGlue() {}

  /** A call for a select list, of one of {@code overloads}, which take no table. */
  public static Column generator(List<Class<? extends TableEntry>> overloads, Column... arguments) {
    return SqlFunction.of(overloads).column(false, arguments);
  }

  /** A call whose arguments are {@link TableArgument}s and constant {@link Column}s. */
  public static Dataset<Row> call(
      List<Class<? extends TableEntry>> overloads, Object... arguments) {
    List<Object> given = new ArrayList<>();
    for (Object argument : arguments) {
      for (Object one : argument instanceof Column[] rest ? rest : new Object[] {argument}) {
        given.add(internal(one instanceof Dataset<?> rows ? TableArgument.of(rows) : one));
      }
    }
    return SqlFunction.of(overloads).onTables(given);
  }

  private static Object internal(Object argument) {
    return argument instanceof TableArgument table
        ? new TableDataFrames.Table(
            table.rows(), table.partitioning(), table.ordering(), table.isSinglePartition())
        : argument;
  }
}
