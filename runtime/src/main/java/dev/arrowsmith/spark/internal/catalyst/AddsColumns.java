package dev.arrowsmith.spark.internal.catalyst;

import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * A plan node that passes its input through in order and adds columns of longs. {@code EXPLAIN}
 * shows the first of its {@link #parts}.
 */
@SuppressWarnings("serial")
public abstract class AddsColumns extends JavaExec {
  protected final SparkPlan child;

  protected AddsColumns(SparkPlan child) {
    this.child = child;
  }

  protected abstract List<Attribute> added();

  /** The class of the added columns' vectors, which Spark's generated code casts them to. */
  protected abstract Class<? extends LongVector> addedVector();

  /**
   * The first {@code width} columns of {@code batch}, with room for {@code more}. A source may
   * append columns that its schema lacks, as Iceberg does to apply deletes.
   */
  public static ColumnVector[] columnsOf(ColumnarBatch batch, int width, int more) {
    ColumnVector[] columns = new ColumnVector[width + more];
    for (int i = 0; i < width; i++) {
      columns[i] = batch.column(i);
    }
    return columns;
  }

  @Override
  public final boolean supportsColumnar() {
    return child.supportsColumnar();
  }

  @Override
  public Option<Seq<String>> vectorTypes() {
    return child
        .vectorTypes()
        .map(
            types ->
                Scala.concat(types, Collections.nCopies(added().size(), addedVector().getName())));
  }

  @Override
  public final Seq<Attribute> output() {
    return Scala.concat(child.output(), added());
  }

  @Override
  public final AttributeSet producedAttributes() {
    return AttributeSet.apply(Scala.<Expression>seq(added()));
  }

  @Override
  public final Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public final Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }

  @Override
  public final scala.collection.Iterator<Object> stringArgs() {
    return Scala.seq(parts().subList(0, 1)).iterator();
  }
}
