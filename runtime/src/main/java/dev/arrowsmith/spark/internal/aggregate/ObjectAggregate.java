package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.CaseClass;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.spi.AggregateEntry;
import dev.arrowsmith.spark.spi.GroupEntry;
import dev.arrowsmith.spark.spi.MergeableEntry;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** An aggregate that keeps an object per group, and serializes it only when Spark moves it. */
@SuppressWarnings("serial")
final class ObjectAggregate extends TypedImperativeAggregate<Object>
    implements CaseClass, UserDefinedExpression, Serializable {
  private final AggregateCall call;
  private final Seq<Expression> children;
  private final int mutableOffset;
  private final int inputOffset;
  private transient @Nullable GroupRunner<Object> opened;

  ObjectAggregate(
      AggregateCall call, List<Expression> children, int mutableOffset, int inputOffset) {
    this.call = call;
    this.children = Scala.seq(children);
    this.mutableOffset = mutableOffset;
    this.inputOffset = inputOffset;
  }

  private GroupRunner<Object> groups() {
    if (opened == null) {
      opened = open(TaskResources.current());
    }
    return opened;
  }

  @SuppressWarnings("unchecked") // Spark hands back only the buffers that these have made.
  private GroupRunner<Object> open(TaskResources resources) {
    AggregateEntry entry = call.open(resources);
    List<Expression> arguments = Scala.list(children);
    GroupRunner<?> groups =
        switch (entry.form()) {
          case PRIMITIVE, OBJECT -> new RowGroups<>(call, arguments, (MergeableEntry<?>) entry);
          case BATCHES ->
              new BatchGroups<>(
                  call, arguments, (MergeableEntry<?>) entry, WaitingRows.of(resources));
          case WHOLE_GROUP ->
              new WholeGroups(call, arguments, (GroupEntry) entry, resources.budget());
        };
    return (GroupRunner<Object>) groups;
  }

  @Override
  public Object createAggregationBuffer() {
    return groups().create();
  }

  @Override
  public Object update(Object group, InternalRow input) {
    groups().add(group, input);
    return group;
  }

  @Override
  public Object merge(Object group, Object other) {
    return anywhere(
        groups -> {
          groups.merge(group, other);
          return group;
        });
  }

  @Override
  public @Nullable Object eval(Object group) {
    return anywhere(groups -> groups.result(group));
  }

  /**
   * Runs a step that may need constants or Arrow memory where no task would release them: the
   * optimizer evaluates empty groups, and {@code observe} hands over its state after a task's end.
   */
  private <R extends @Nullable Object> R anywhere(Function<GroupRunner<Object>, R> step) {
    TaskContext task = TaskContext.get();
    if (task != null && !task.isCompleted()) {
      return step.apply(groups());
    }
    try (TaskResources resources = TaskResources.current()) {
      return step.apply(open(resources));
    }
  }

  @Override
  public Option<Literal> defaultResult() {
    return KeepNullResults.emptyResult(
        () -> anywhere(groups -> groups.result(groups.create())), dataType());
  }

  @Override
  public byte[] serialize(Object group) {
    return anywhere(groups -> groups.save(group));
  }

  @Override
  public Object deserialize(byte[] stored) {
    return groups().load(stored);
  }

  @Override
  public int mutableAggBufferOffset() {
    return mutableOffset;
  }

  @Override
  public int inputAggBufferOffset() {
    return inputOffset;
  }

  @Override
  public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
    return new ObjectAggregate(call, Scala.list(children), offset, inputOffset);
  }

  @Override
  public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
    return new ObjectAggregate(call, Scala.list(children), mutableOffset, offset);
  }

  @Override
  public DataType dataType() {
    return call.resultType();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public Seq<Expression> children() {
    return children;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> newChildren) {
    return call.over(
        newChildren,
        (updated, all) -> new ObjectAggregate(updated, all, mutableOffset, inputOffset));
  }

  @Override
  public TypeCheckResult checkInputDataTypes() {
    return call.check(children);
  }

  @Override
  public String name() {
    return call.name();
  }

  @Override
  public String prettyName() {
    return name();
  }

  @Override
  public String sql() {
    return sql(false);
  }

  @Override
  public String sql(boolean distinct) {
    return call.describe(children, distinct, Expression::sql);
  }

  @Override
  public String toAggString(boolean distinct) {
    return call.describe(children, distinct, Expression::toString);
  }

  @Override
  public String toString() {
    return toAggString(false);
  }

  @Override
  public List<Object> parts() {
    return List.of(call, children, mutableOffset, inputOffset);
  }

  @Override
  public scala.collection.immutable.List<Tuple2<String, org.json4s.JValue>> jsonFields() {
    return CaseClass.jsonFields(this);
  }

  @Override
  public boolean equals(Object other) {
    return CaseClass.equal(this, other);
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
