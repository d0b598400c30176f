package dev.arrowsmith.examples.demo;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Generates the tables of TPC-H. */
public final class Tpch {
  /** About how many rows {@code lineitem} has at scale factor 1. */
  public static final double LINE_ITEMS_PER_SCALE = 6_000_000;

  private Tpch() {}

  /** The table called {@code name}, in so many partitions. Prices and quantities are doubles. */
  public static Dataset<Row> table(SparkSession spark, String name, double scale, int parts) {
    StructType schema = new StructType();
    // Dates travel as day numbers, since the class that Spark wants for one depends on a setting.
    Map<String, Column> dates = new HashMap<>();
    for (TpchColumn<?> column : TpchTable.getTable(name).getColumns()) {
      String field = column.getColumnName();
      schema = schema.add(field, type(column));
      if (column.getType().getBase() == TpchColumnType.Base.DATE) {
        dates.put(field, functions.date_from_unix_date(functions.col(field)));
      }
    }
    FlatMapFunction<Long, Row> generate =
        part -> rows(TpchTable.getTable(name), scale, part.intValue() + 1, parts);
    return spark
        .range(0, parts, 1, parts)
        .flatMap(generate, Encoders.row(schema))
        .withColumns(dates);
  }

  private static <E extends TpchEntity> Iterator<Row> rows(
      TpchTable<E> table, double scale, int part, int parts) {
    Iterator<E> entities = table.createGenerator(scale, part, parts).iterator();
    // A stream's iterator pulls one element at a time, so the table is never in memory.
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(entities, Spliterator.ORDERED), false)
        .map(entity -> row(table.getColumns(), entity))
        .iterator();
  }

  private static <E extends TpchEntity> Row row(List<TpchColumn<E>> columns, E entity) {
    Object[] values = new Object[columns.size()];
    Arrays.setAll(values, i -> value(columns.get(i), entity));
    return RowFactory.create(values);
  }

  private static DataType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> DataTypes.LongType;
      case INTEGER, DATE -> DataTypes.IntegerType;
      case DOUBLE -> DataTypes.DoubleType;
      case VARCHAR -> DataTypes.StringType;
    };
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(entity);
      case INTEGER -> column.getInteger(entity);
      case DOUBLE -> column.getDouble(entity);
      case DATE -> column.getDate(entity);
      case VARCHAR -> column.getString(entity);
    };
  }
}
