package dev.arrowsmith.spark.internal.catalyst;

import java.io.Serializable;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A physical node that acts like a Scala case class of its arguments, children last. */
@SuppressWarnings("serial") // Plans are serialized only between JVMs that run the same jars.
public abstract class JavaExec extends SparkPlan implements CaseClass {
  /** Maps one partition, on an executor. It must not capture the node. */
  @FunctionalInterface
  protected interface PartitionMapper<T> extends Serializable {
    scala.collection.Iterator<T> map(int partition, scala.collection.Iterator<T> values);
  }

  protected static <T> RDD<T> mapPartitions(RDD<T> input, PartitionMapper<T> mapper) {
    // With a function in place of an evaluator, Spark would read class files for every query.
    PartitionEvaluatorFactory<T, T> evaluators =
        () -> (partition, inputs) -> mapper.map(partition, inputs.head());
    return input.mapPartitionsWithEvaluator(evaluators, input.elementClassTag());
  }

  @Override
  public final Seq<SparkPlan> children() {
    return CaseClass.children(this);
  }

  @Override
  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return makeCopy(CaseClass.partsWith(this, children));
  }

  @Override
  public final scala.collection.immutable.List<Tuple2<String, org.json4s.JValue>> jsonFields() {
    return CaseClass.jsonFields(this);
  }

  @Override
  public final boolean equals(Object other) {
    return CaseClass.equal(this, other);
  }

  @Override
  public final int hashCode() {
    return super.hashCode();
  }
}
