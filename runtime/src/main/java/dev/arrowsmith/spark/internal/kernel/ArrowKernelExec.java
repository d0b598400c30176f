package dev.arrowsmith.spark.internal.kernel;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Runs calls a batch at a time, for the filter and projection directly above it.
 *
 * <p>It passes its input through untouched, columns or rows, and adds one column: a handle per row.
 * Nothing is computed until a {@link KernelResult} above asks for a handle's result.
 */
@SuppressWarnings("serial")
public final class ArrowKernelExec extends SparkPlan {
  private final Seq<Expression> steps;
  private final Attribute handle;
  private final SparkPlan child;
  private @Nullable KernelMetrics metrics;

  /** Each of {@code steps} is a {@link PlannedStep}. */
  public ArrowKernelExec(Seq<Expression> steps, Attribute handle, SparkPlan child) {
    this.steps = steps;
    this.handle = handle;
    this.child = child;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    KernelRun.Plan plan = plan();
    StructType schema = child.schema();
    return child
        .execute()
        .mapPartitionsWithIndex(
            (Function2<
                        Object,
                        scala.collection.Iterator<InternalRow>,
                        scala.collection.Iterator<InternalRow>>
                    & Serializable)
                (partition, rows) -> new RowInput(rows, schema, plan.start((int) partition)),
            true,
            Scala.tag(InternalRow.class));
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    KernelRun.Plan plan = plan();
    return child
        .executeColumnar()
        .mapPartitionsWithIndex(
            (Function2<
                        Object,
                        scala.collection.Iterator<ColumnarBatch>,
                        scala.collection.Iterator<ColumnarBatch>>
                    & Serializable)
                (partition, batches) -> new ColumnarInput(batches, plan.start((int) partition)),
            true,
            Scala.tag(ColumnarBatch.class));
  }

  private KernelRun.Plan plan() {
    Seq<Attribute> output = output();
    List<PlannedStep> bound =
        Scala.list(steps).stream()
            .map(step -> (PlannedStep) Trees.bind(KernelResult.attach(step, handle), output))
            .toList();
    return new KernelRun.Plan(bound, Settings.batchLimits(conf()), kernelMetrics());
  }

  private synchronized KernelMetrics kernelMetrics() {
    if (metrics == null) {
      metrics = KernelMetrics.create(sparkContext());
    }
    return metrics;
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return Scala.map(kernelMetrics().byName());
  }

  @Override
  public boolean supportsColumnar() {
    return child.supportsColumnar();
  }

  @Override
  public Option<Seq<String>> vectorTypes() {
    return child.vectorTypes().map(types -> Scala.append(types, HandleVector.class.getName()));
  }

  @Override
  public Seq<Attribute> output() {
    return Scala.append(child.output(), handle);
  }

  @Override
  public AttributeSet producedAttributes() {
    return AttributeSet.apply(handle);
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new ArrowKernelExec(steps, handle, children.head());
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Scala.<Object>seqOf(steps).iterator();
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return List.of(steps, handle, child).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof ArrowKernelExec;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ArrowKernelExec that
        && steps.equals(that.steps)
        && handle.equals(that.handle)
        && child.equals(that.child);
  }

  @Override
  public int hashCode() {
    return Objects.hash(steps, handle, child);
  }
}
