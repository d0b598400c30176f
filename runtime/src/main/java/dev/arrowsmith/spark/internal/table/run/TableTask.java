package dev.arrowsmith.spark.internal.table.run;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** What a physical node sends to executors, where it runs the function on one partition. */
public interface TableTask extends Serializable {
  scala.collection.Iterator<InternalRow> run(PartitionScope partition, List<InputRows> inputs);
}
