package dev.arrowsmith.spark.internal.kernel;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.jspecify.annotations.Nullable;
import scala.Function2;

/** Evaluates a condition once per row, for both Spark and the guards of later steps to read. */
final class ValueStep extends Step {
  private final UnsafeProjection projection;
  private final Function2<SpecializedGetters, Object, Object> accessor;
  private final boolean pointsIntoRow;
  private @Nullable Object[] values = {};
  private int count;
  private long bytes;

  ValueStep(KernelRun run, PlannedStep planned) {
    super(run, planned);
    this.projection = UnsafeProjection.create(planned.expression());
    projection.initialize(run.partition());
    this.accessor = InternalRow.getAccessor(planned.dataType(), true);
    this.pointsIntoRow = !CodeGenerator.isPrimitiveType(planned.dataType());
  }

  @Override
  void gather(long handle) {
    if (values.length < run.frame().rows()) {
      values = new Object[run.frame().rows()];
    }
    bytes = 0;
    count = select(values.length, this::add);
  }

  private boolean add(InternalRow row, int position) {
    UnsafeRow value = projection.apply(row);
    if (pointsIntoRow) {
      value = value.copy();
      bytes += value.getSizeInBytes();
    }
    values[position] = accessor.apply(value, 0);
    return bytes < run.limits().bytes();
  }

  @Override
  int evaluate(int position) {
    return count;
  }

  @Override
  public @Nullable Object value(int position) {
    return values[position];
  }

  @Override
  void forget() {
    super.forget();
    if (pointsIntoRow) {
      Arrays.fill(values, null);
    }
  }
}
