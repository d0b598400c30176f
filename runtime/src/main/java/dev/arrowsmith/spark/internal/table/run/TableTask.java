package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.function.ConstantValues;
import dev.arrowsmith.spark.internal.table.TableCall;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A call, ready to be sent to executors.
 *
 * @param arguments one per parameter, of which only the constants are read
 * @param inputs each table, or else a single one with the arguments that vary by row
 * @param key gives the {@code @Key} parameter its value from a row of keys
 */
public record TableTask(
    TableCall call,
    List<Expression> arguments,
    List<Input> inputs,
    @Nullable Expression key,
    Join join,
    Settings.BatchLimits limits,
    TableMetrics metrics)
    implements Serializable {

  /** The columns that the function sees as {@code type}, and the keys of their groups. */
  public record Input(ValueType type, List<BoundReference> columns, List<BoundReference> keys)
      implements Serializable {}

  /**
   * How output is joined to the input row that it came from.
   *
   * @param carried bound to the input
   * @param condition bound to the output; null if there is none
   * @param outer whether a row that gets no output is kept, with NULLs
   */
  public record Join(List<Expression> carried, @Nullable Expression condition, boolean outer)
      implements Serializable {}

  /** The output of one partition, for which {@code rows} has the rows of each input. */
  public scala.collection.Iterator<InternalRow> run(
      int index, PartitionScope.Shared shared, List<InputRows> rows) {
    TableSignature signature = call.signature();
    if (ConstantValues.skipCalls(signature.call(), arguments)) {
      return join.outer() ? withNulls(rows.get(0)) : Scala.<InternalRow>seqOf().iterator();
    }
    PartitionScope partition = new PartitionScope(this, index, shared, rows);
    if (!signature.tables().isEmpty()) {
      return new GroupCursor(partition);
    }
    return signature.takesVectors() ? new VectorCursor(partition) : new ValueCursor(partition);
  }

  private scala.collection.Iterator<InternalRow> withNulls(InputRows input) {
    return scala.collection.Iterator.continually(input::next)
        .takeWhile(Objects::nonNull)
        .map(carriedBeside(null));
  }

  /** Makes the template of an input row's output: its carried columns, and then zeros. */
  UnsafeProjection templates() {
    return carriedBeside(0L);
  }

  private UnsafeProjection carriedBeside(@Nullable Long word) {
    List<Expression> fields = new ArrayList<>(join.carried());
    call.schema().members().forEach(column -> fields.add(new Literal(word, DataTypes.LongType)));
    return UnsafeProjection.create(Scala.seq(fields));
  }
}
