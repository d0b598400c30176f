package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.function.ConstantValues;
import dev.arrowsmith.spark.internal.table.LateralSpec;
import dev.arrowsmith.spark.internal.table.TableCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A call on each row, ready to be sent to executors.
 *
 * @param arguments constants, and columns bound to the input
 * @param condition bound to the output; null if there is none
 */
public record LateralTask(
    LateralSpec lateral,
    List<Expression> arguments,
    List<Expression> carried,
    @Nullable Expression condition,
    Settings.BatchLimits limits,
    TableMetrics metrics)
    implements TableTask {

  @Override
  public scala.collection.Iterator<InternalRow> run(
      PartitionScope partition, List<InputRows> inputs) {
    InputRows input = inputs.get(0);
    if (ConstantValues.skipCalls(call().signature().call(), arguments)) {
      partition.end();
      return lateral.outer() ? withNulls(input) : Scala.<InternalRow>seqOf().iterator();
    }
    return TableCursor.over(
        call().signature().takesVectors()
            ? new VectorFeed(this, partition, input)
            : new ValueFeed(this, partition, input),
        partition);
  }

  TableCall call() {
    return lateral.call();
  }

  /** The positions of the arguments that vary by row. */
  IntStream varying() {
    return call().details().signature().columnPositions(arguments.size());
  }

  List<BoundReference> columns() {
    return varying().mapToObj(i -> (BoundReference) arguments.get(i)).toList();
  }

  OpenTable open(PartitionScope partition) {
    return partition.open(() -> setUp(partition.index));
  }

  private OpenTable setUp(int partition) {
    BasePredicate predicate = null;
    if (condition != null) {
      predicate = Predicate$.MODULE$.create(condition);
      predicate.initialize(partition);
    }
    return new OpenTable(call(), arguments, List.of(columns()), carried.size(), predicate, metrics);
  }

  private scala.collection.Iterator<InternalRow> withNulls(InputRows input) {
    List<Expression> fields = new ArrayList<>(carried);
    call().schema().members().forEach(column -> fields.add(new Literal(null, DataTypes.LongType)));
    UnsafeProjection projection = UnsafeProjection.create(Scala.seq(fields));
    return scala.collection.Iterator.continually(input::next)
        .takeWhile(Objects::nonNull)
        .map(projection);
  }
}
