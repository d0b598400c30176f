package dev.arrowsmith.tools.sql;

import java.io.IOException;
import java.io.Writer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Reads the text files of one table.
 *
 * <p>Spark's readers must be told a file's dialect, and do not say on which line a fault is. So
 * each file first goes through their parser, strictly, into a copy in the one dialect that is read.
 */
interface TextFormat {
  void copy(TextFile file, Writer copy) throws IOException;

  Dataset<Row> read(SparkSession spark, String... copies);
}
