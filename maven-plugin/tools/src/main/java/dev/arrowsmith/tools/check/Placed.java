package dev.arrowsmith.tools.check;

import java.util.List;
import org.apache.spark.sql.Row;

/** A row, and the number of the partition or table that it is in. */
record Placed(int place, Row row) {
  static List<Row> rowsAt(int place, List<Placed> all) {
    return all.stream().filter(placed -> placed.place() == place).map(Placed::row).toList();
  }
}
