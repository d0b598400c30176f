package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.util.Optional;

/** A parameter of a table function's method. */
public sealed interface TableParameter {
  /** How a method receives a table. The names are those of the runtime's {@code TableSignature}. */
  enum Form {
    ROW,
    BATCH,
    ROW_ITERATOR,
    BATCH_ITERATOR,
    ROW_LIST,
    WHOLE_BATCH
  }

  /** A parameter that takes a SQL argument. */
  sealed interface Given extends TableParameter {
    SqlParameter sql();
  }

  /** Takes a value, a vector or a constant. */
  record Scalar(SqlParameter sql) implements Given {}

  /**
   * Takes a table.
   *
   * @param sql has the declared columns as a struct, which is empty for all columns
   * @param row empty for batches
   */
  record Table(
      SqlParameter sql, TypeName java, Form form, boolean perTask, Optional<RecordValue> row)
      implements Given {}

  /** Takes the key of the group. */
  record GroupKey(String javaName, ValueModel value, boolean nullable) implements TableParameter {}

  /** Takes the task's allocator. */
  record Allocator() implements TableParameter {}

  /** Takes the {@code Consumer} or {@code BatchSink} that output is pushed to. */
  record Sink(TypeName java) implements TableParameter {}
}
